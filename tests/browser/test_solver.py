import pytest
from playwright.sync_api import expect

from mastermind import score
from tests.browser.player import PHONE, SCREENS

HINTS = "**/hints?*"
BLACK, WHITE = "Add a black peg: in place", "Add a white peg: elsewhere"
RULES = {
    "letters": "ABCDEF",
    "pattern_length": 4,
    "allow_repeats": True,
    "max_guesses": 10,
    "hard_mode": False,
}


def enter(player, guess, black, white):
    """Enter a turn by keyboard."""
    before = player.turns.count()
    player.press("Home", *guess, "Tab", str(black), "Tab", str(white), "Enter")
    expect(player.turns).to_have_count(before + 1)


def open_solver(player):
    player.open("#solver")
    player.sees("#advice", "Try")


def colours(player):
    pegs = player.page.locator("#keypad .peg")
    return pegs.evaluate_all("pegs => pegs.map(peg => peg.dataset.colour).join(' ')")


def fits_every_screen(player, *selectors):
    for screen in reversed(SCREENS):
        player.resize(screen)
        player.has_in_sight(*selectors)


@pytest.mark.slow
def test_a_box_of_any_colours_is_solved_by_tapping_on_a_small_phone(new_player):
    player = new_player(**PHONE)
    open_solver(player)
    player.passes_axe()
    player.button("Choose the colours in your box").click()
    for colour in ["purple", "orange", "yellow", "black", "white", "brown"]:
        player.button(colour).click()
    player.passes_axe()
    player.button("Start a new game").click()
    expect(player.page.locator("#keypad")).to_have_text("RGBNKW")
    player.reload()
    assert colours(player) == "red green blue brown black white"
    player.sees("#advice", "Try")
    fits_every_screen(player, "#entry", "#coach", "#reply-entry", "#keypad", "#add-turn")

    player.resize("320x568")
    as_plain_letters = str.maketrans("RGBNKW", "ABCDEF")
    placed = 0
    while placed < 4:
        player.sees("#advice", "Try")
        turns = player.turns.count()
        correct, placed = score("FDDE", player.draft().translate(as_plain_letters))
        for name in [BLACK] * placed + [WHITE] * (correct - placed) or ["No pegs"]:
            player.button(name).tap()
        player.button("Add turn").tap()
        expect(player.turns).to_have_count(turns + 1)
        assert turns < 6
    player.sees("#verdict", "Solved in")
    expect(player.turns.last).to_contain_text("WNNK4 in place, 0 elsewhere")
    fits_every_screen(player, "#verdict", "#turns li:last-child", "#again")
    player.passes_axe()

    player.button("New game").click()
    player.page.get_by_label("Your own letters").fill("rgbywe")
    player.button("Start a new game").click()
    expect(player.turns).to_have_count(0)
    assert colours(player) == "red green blue yellow white grey"
    player.button("Undo").click()
    player.sees("#afterword", "W N N K")


def test_a_second_tap_or_enter_records_nothing_but_a_turn_of_no_pegs_is_one_tap(new_player):
    player = new_player(**PHONE)
    open_solver(player)
    enter(player, "aabb", 1, 1)
    player.press("Enter")
    player.sees("#advice", "Try")
    for again in [lambda: player.press("Enter"), player.button("Add turn").tap]:
        again()  # by now the row holds the coach's next guess
        player.sees("#refusal", "Tap the pegs")
        expect(player.turns).to_have_count(1)

    player.press(*"ffff")
    player.button("No pegs").tap()
    player.button("Add turn").dblclick()
    player.sees("#advice", "Try")
    expect(player.turns).to_have_text(
        ["1AABB1 in place, 1 elsewhere", "2FFFF0 in place, 0 elsewhere"]
    )

    guesses = [
        {"guess": "AABB", "correct_letters": 2, "letters_in_correct_place": 1},
        {"guess": "FFFF", "correct_letters": 0, "letters_in_correct_place": 0},
    ]
    hint = player.api.post("/hints", json=RULES | {"guesses": guesses}).json()
    player.sees("#advice", hint["reason"])
    player.button("Why?").click()
    expect(player.page.locator("#reasoning .lit")).to_have_count(1)


def test_suspects_are_named_and_a_correction_leaves_the_next_turn_alone(new_player):
    player = new_player(color_scheme="dark")
    player.allow(422)
    open_solver(player)
    enter(player, "ffff", 0, 0)
    enter(player, "aaaa", 3, 0)
    enter(player, "bbbb", 2, 0)
    player.sees("#advice", "No pattern fits. Check the reply to turn 2 or 3.")
    expect(player.page.locator(".suspect button")).to_have_text(["AAAA", "BBBB"])
    player.passes_axe()
    player.tab_to("Correct turn 2, A A A A")
    player.press("Enter", "Tab", "1")
    player.turns.last.click()
    player.sees("#refusal", "Save or cancel your correction of turn 2 first")
    player.button("Save").click()
    player.sees("#advice", "Try")
    expect(player.page.locator(".suspect")).to_have_count(0)

    # The pegs belong to the coach's guess, although the coach now has another.
    played = player.draft()
    player.button(WHITE).click()
    player.turns.last.click()
    player.sees("#waiting", f"{played}0 in place, 1 elsewhere")
    player.passes_axe()
    hint = player.hold(HINTS)
    player.press(*"cccc", "Enter")
    expect(player.button("Correct turn 3, C C C C")).to_be_focused()
    player.press("Enter")  # which opens that turn again, and does not add the next
    hint().continue_()
    player.sees("#advice", "Correcting turn 3")
    expect(player.button("Use it")).to_be_hidden()
    assert player.draft() == "CCCC"
    player.button("Cancel").click()
    expect(player.button("Use it")).to_be_visible()
    assert player.draft() == played

    player.turns.first.click()
    player.button("Remove").click()
    expect(player.turns).to_contain_text(["AAAA1 in place", "CCCC2 in place"])
    player.reload()
    player.button("Undo").click()
    expect(player.turns).to_contain_text(["FFFF", "AAAA", "CCCC"])
    player.sees("#reply", "0 in place, 1 elsewhere")
    assert player.draft() == played


def test_tabs_share_one_game_even_if_one_slept_through_a_turn(player):
    open_solver(player)
    asleep = player.new_tab()
    asleep.page.add_init_script(
        """for (const name of ["storage", "focus"])
            addEventListener(name, event => event.stopImmediatePropagation())"""
    )
    open_solver(asleep)
    asleep.button(BLACK).click()
    player.sees("#reply", "1 in place")
    enter(player, "ccdd", 0, 1)

    asleep.button("Add turn").click()
    asleep.sees("#refusal", "Another tab has changed this game")
    expect(asleep.turns).to_have_text(["1CCDD0 in place, 1 elsewhere"])
    enter(asleep, "eeee", 0, 0)
    expect(player.turns).to_contain_text(["CCDD", "EEEE"])


def test_an_impossible_reply_is_refused_and_the_game_outlasts_the_network(player):
    player.allow("ERR_INTERNET_DISCONNECTED")
    open_solver(player)
    player.press("Tab", "5", "Enter")
    player.sees("#refusal", "from 0 to 4 pegs")

    player.page.context.set_offline(True)
    enter(player, "bbcc", 0, 0)
    expect(player.button("Ask again")).to_be_visible()
    player.page.context.set_offline(False)
    player.sees("#advice", "Try")
    expect(player.turns).to_have_count(1)
