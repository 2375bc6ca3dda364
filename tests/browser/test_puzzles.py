import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, MARKUP, PHONE, SCREENS

BOARD = "#puzzle=0123456789&repeats=guesses"
LOCK = f"{BOARD}&clues=682.1.0-614.0.1-206.0.2-738.0.0-780.0.1"  # which opens with 042
LOCK_RULES = {"letters": "0-9", "pattern_length": 3, "allow_repeats": False}
# Some browsers print no backgrounds.
IS_FILLED_BY_ITS_BORDER = "peg => peg.offsetWidth > 0 && peg.clientWidth <= 1"


def fits_every_screen(player, *selectors):
    for screen in reversed(SCREENS):
        player.resize(screen)
        player.has_in_sight(*selectors)


def notes(player):
    """For each position, the letters that are not crossed out."""
    return player.page.locator("#notes tbody tr").evaluate_all(
        """rows => rows.map(row =>
            [...row.querySelectorAll(".peg:not(.out)")].map(peg => peg.textContent).join(""))"""
    )


def explanation(player, clues):
    """What the service makes of the clues in a link to a lock."""
    guesses = [
        {"guess": guess, "correct_letters": int(a) + int(b), "letters_in_correct_place": int(a)}
        for guess, a, b in (clue.split(".") for clue in clues.split("-"))
    ]
    body = LOCK_RULES | {"allow_repeats_in_guesses": True, "guesses": guesses}
    return player.api.post("/explanations", json=body).json()


@pytest.mark.slow
def test_a_lock_is_opened_on_a_phone_with_notes_and_steps_and_no_network(new_player):
    player = new_player(**PHONE)
    steps = explanation(player, LOCK.split("clues=")[1])["steps"]
    player.open(LOCK)
    expect(player.turns.nth(2)).to_have_text("32060 in place, 2 elsewhere")
    player.sees("#advice", "1 elsewhere: right digit, wrong spot")
    fits_every_screen(player, "#turns", "#entry", "#keypad", "#check")
    player.passes_axe()

    player.button("Notes").click()
    player.button("7 is out everywhere").tap()
    player.button("0 in position 1: possible").tap()  # a slip
    player.button("9 in position 1: possible").tap()  # right, and no early step says so
    expect(player.page.locator("#turns .crossed")).to_have_text(["7", "7"])
    fits_every_screen(player, "#turns", "#notes", "#answer")
    player.reload()
    assert notes(player) == ["1234568", "012345689", "012345689"]

    player.page.context.set_offline(True)
    player.button("Next step").tap()
    player.sees("#refusal", "No clue rules out 0 in the 1st spot")
    assert {"0", "9"} & set(notes(player)[0]) == {"0"}
    player.sees("#advice", steps[0]["text"])
    expect(player.page.locator(".lit > :first-child")).to_have_text(
        [str(turn) for turn in steps[0]["turns"]]
    )
    player.button("Next step").tap()
    player.sees("#advice", steps[1]["text"])
    fits_every_screen(player, ".lit >> nth=0", "#coach", "#notes", "#give-step")
    player.passes_axe()
    player.button("Step back").click()
    player.sees("#advice", steps[0]["text"])
    for _ in steps[1:]:
        player.button("Next step").tap()
    assert notes(player) == ["0", "4", "2"]

    player.button("Enter answer").click()
    assert player.draft() == "042"
    player.button("Check").click()
    player.sees("#afterword", f"With {len(steps)} steps of help")
    fits_every_screen(player, "#solution", "#verdict", "#again")
    player.passes_axe()


def test_a_puzzle_is_solved_by_keyboard_in_two_tabs(new_player):
    player = new_player(color_scheme="dark")
    player.open(LOCK)
    other = player.new_tab()
    other.open(LOCK)
    player.press(*"442", "Enter")
    player.sees("#refusal", "no digit twice")
    player.press(*"142", "Enter")
    player.sees("#refusal", "If it were 142, clue 2 would say “0 in place, 2 elsewhere”")
    expect(player.page.locator(".suspect > :first-child")).to_have_text(["2", "3", "5"])
    player.passes_axe()

    # A step does not repeat what the notes already have.
    first = explanation(player, LOCK.split("clues=")[1])["steps"][0]
    player.tab_to("0 in position 1: possible")
    for left in first["places"]:
        for digit in "0123456789":
            player.press(*["Space"] * (digit not in left), "ArrowRight")
    other.page.wait_for_function(
        "count => document.querySelectorAll('#notes .out').length === count",
        arg=30 - len("".join(first["places"])),
    )
    assert other.draft() == "142"
    other.button("Next step").click()
    other.sees("#advice", "Step 2 of")

    player.press(*"042", "Enter", "Enter")
    expect(player.page.locator("#verdict")).to_be_focused()
    other.sees("#verdict", "You cracked it")
    player.reload()
    player.sees("#solution", "042")


def test_a_chosen_puzzle_has_a_link_of_its_clues_alone(new_player):
    player = new_player(**PHONE, **CLIPBOARD)
    player.allow(422)
    player.open("#puzzle")
    fits_every_screen(player, "#start")
    player.passes_axe()
    player.button("Hard Three clues or more").click()
    player.button("Small").click()
    player.button("Start").click()
    player.sees("#setup-refusal", "no puzzle of that difficulty")
    player.button("Lock").click()
    player.button("Start").click()
    player.sees("#title", "Hard puzzle")
    clues = player.turns.all_inner_texts()

    player.press("1")
    player.page.locator("nav [href='#puzzle']").click()
    player.page.get_by_text("Continue: Hard puzzle").click()
    player.button("Puzzle options").click()
    player.page.get_by_text("Share this puzzle").click()
    link = player.copied("Copy link")
    written = re.fullmatch(rf"{player.url}/{BOARD}&clues=([-.\d]+)", link)[1]

    friend = new_player()
    friend.open(link)
    assert (friend.turns.all_inner_texts(), friend.draft()) == (clues, "___")
    friend.press(*explanation(friend, written)["solution"], "Enter")
    friend.sees("#afterword", "All by yourself")
    friend.button("Next puzzle").dblclick()
    friend.sees("#check", "Check")
    friend.sees("#title", "Hard puzzle")
    assert friend.page.url != link


def test_a_mangled_link_says_what_is_wrong_with_it(player):
    player.allow(422)
    player.open("#puzzle")
    for link, cause in {
        BOARD: "It has no clues",
        LOCK[:-2]: "Clue 5 cannot be read",
        LOCK.split("-206")[0]: "30 patterns fit its clues",
        LOCK.replace("738.0.0", "738.3.0"): "No pattern fits its clues",
        LOCK.replace("738.0.0", "738.3.1"): "Clue 4 has too many pegs",
        LOCK.replace("614", "61X"): 'Clue 2 does not suit its board. The guess has "X"',
        LOCK.replace("206", MARKUP): "Clue 3 cannot be read",
        LOCK.replace("guesses", "maybe"): "whether letters repeat",
        LOCK.replace("0123456789", "9-0"): "runs backwards",
    }.items():
        player.page.goto(f"{player.url}/{link}")
        player.sees("#link-fault", cause)
    expect(player.button("Start")).to_be_visible()
    player.page.goto(f"{player.url}/{LOCK.replace('0123456789', '0-9')}")
    player.sees("#keypad", "0123456789")


def test_a_sheet_has_different_puzzles_and_prints_their_solutions_apart(player):
    player.allow(429, 503)
    page = player.page
    page.clock.install(time=0)
    player.open("#puzzle")
    page.get_by_text("Print a sheet").click()
    for size in ("10 puzzles", "2 puzzles"):
        page.get_by_label("How many?").select_option(size)
    # The service gives two puzzles with one answer, and then asks for a pause.
    same = player.api.post("/puzzles", json=LOCK_RULES | {"allow_repeats_in_guesses": True}).json()
    wait = {"json": {"status": 429, "detail": "Wait."}, "headers": {"Retry-After": "60"}}
    busy = wait | {"json": {"status": 503, "detail": "Busy."}}
    page.route("**/puzzles", lambda route: route.fulfill(status=429, **wait), times=1)
    twin = same | {"guesses": [*same["guesses"], same["guesses"][0]]}
    page.route("**/puzzles", lambda route: route.fulfill(json=twin), times=1)
    page.route("**/puzzles", lambda route: route.fulfill(json=same), times=1)
    page.route("**/explanations", lambda route: route.fulfill(status=503, **busy), times=1)
    page.clock.pause_at(3600)
    player.button("Make the sheet").click()
    player.sees("#toast", "pause")
    page.clock.fast_forward(5_000)
    page.clock.resume()
    player.sees("#sheet-fault", "Busy.")
    player.button("Try again").click()
    expect(player.button("Print")).to_be_visible()
    player.passes_axe()

    player.reload()
    expect(player.button("Print")).to_be_visible()
    first, second = page.url.split("&clues=")[1:]
    assert len(set(page.locator("#answers b").all_inner_texts())) == 2
    for number, clues in enumerate([first, second]):
        worked = explanation(player, clues)
        solution = page.locator("#solutions > li").nth(number)
        expect(solution.locator(".pegs")).to_have_text(worked["solution"])
        expect(solution.locator("li")).to_have_text([step["text"] for step in worked["steps"]])
    page.emulate_media(media="print")
    expect(player.button("Print")).to_be_hidden()
    assert page.locator(".paper .key.placed").first.evaluate(IS_FILLED_BY_ITS_BORDER)
    expect(page.locator(".paper:has(#solutions)")).to_have_css("break-before", "page")
