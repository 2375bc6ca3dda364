from playwright.sync_api import expect

from tests.browser.player import PHONE

# Both taps are made at once, so that however slow the machine is they are a double tap.
DOUBLE_TAP_ON_PLAY_AGAIN = """async () => {
    const tap = {clientX: 100, clientY: 630, detail: 1, bubbles: true, cancelable: true};
    const [first, second] = [new MouseEvent("click", tap), new MouseEvent("click", tap)];
    dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
    document.getElementById("again").dispatchEvent(first);
    while (!document.getElementById("hint").offsetWidth) await new Promise(requestAnimationFrame);
    document.getElementById("hint").dispatchEvent(second);
}"""


def test_the_address_opens_a_board_and_the_first_guess_makes_the_game(player):
    posts = []
    player.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    player.open()
    player.press(*"aabb")
    assert (player.draft(), posts) == ("AABB", [])
    player.press("Enter")
    expect(player.turns).to_have_count(1)
    game = player.game()
    assert (game["letters"], game["max_guesses"]) == ("ABCDEF", 10)
    assert player.played() == ["AABB"]


def test_a_whole_game_by_keyboard(player):
    player.start("AABN", number_of_letters=14)
    player.guess("dcba")
    player.sees("#announcer", "Turn 1, D C B A: 1 in place, 1 elsewhere. 9 guesses left.")

    player.press("ArrowUp")
    assert player.draft() == "DCBA"
    player.press("a", "Delete")
    assert player.draft() == "A_BA"
    player.press("End", "m", "Backspace", "n", "ArrowLeft", "ArrowLeft", "a")
    assert player.draft() == "AABN"
    player.press("Enter")
    player.sees("#announcer", "Solved in 2 guesses. The pattern was A A B N.")
    expect(player.page.locator("#verdict")).to_be_focused()

    player.tab_to("Play again")
    player.press("Enter")
    expect(player.turns).to_have_count(0)
    assert player.game()["number_of_letters"] == 14
    player.guess("aaaa")
    for name, key in [("Game options", "Shift+Tab"), ("Give up", "Tab"), ("Give up", "Tab")]:
        player.tab_to(name, key)
        player.press("Enter")
    player.sees("#verdict", "Gave up")


def test_a_win_is_a_moment_and_a_loss_looks_different(new_player):
    player = new_player(reduced_motion="no-preference")
    page = player.page
    hoods = set()
    for guess, motion, confetti in [
        ("aaaa", "no-preference", 0),
        ("abcd", "reduce", 0),
        ("abcd", "no-preference", 1),
    ]:
        page.emulate_media(reduced_motion=motion)
        player.start(max_guesses=1)
        player.stop_clock()
        player.guess(guess)
        expect(page.locator(".confetti")).to_have_count(confetti)
        expect(page.locator(".medal")).to_have_count(int(guess == "abcd"))
        hoods.add(page.locator(".hood").evaluate("hood => getComputedStyle(hood).background"))
    assert len(hoods) == 2
    player.sees("#outlook", "2 wins in a row")


def test_a_whole_game_by_touch(new_player):
    player = new_player(**PHONE)
    player.start("FACE")
    for name in [*"FACD", "Erase", "B", "Guess"]:
        expect(player.button(name)).to_be_in_viewport(ratio=1)
        player.button(name).tap()
    player.button("F A C B").tap()
    player.page.get_by_label("Position 4").tap()
    player.button("E").tap()
    player.button("Guess").tap()
    player.sees("#verdict", "Solved in 2 guesses")
    assert player.played() == ["FACB", "FACE"]

    player.page.evaluate(DOUBLE_TAP_ON_PLAY_AGAIN)
    expect(player.page.locator("#advice")).to_be_empty()


def test_second_clicks(player):
    """One that finds another control under the finger is dropped, and one that is meant is not."""
    mouse = player.page.mouse

    def click(count):
        mouse.down(click_count=count)
        mouse.up(click_count=count)

    player.start()
    player.button("Guess").hover()
    for count, guess in enumerate(["aaaa", "abcd"], 1):
        player.press(*guess)
        click(count)
        expect(player.turns).to_have_count(count)
    click(3)  # where Play again has just appeared
    player.button("Share").click()
    player.sees("#result", "Solved in 2 guesses")
    player.press("Escape")


def test_a_refusal_is_the_sentence_of_the_service_and_the_guess_can_be_typed_over(player):
    player.allow(422)
    id = player.start(hard_mode=True, played=["FFFF"])
    for typed, draft in [("ab", "AB__"), ("cz", "ABCZ"), ("feed", "FEED")]:
        player.press(*typed, "Enter")
        refusal = player.api.post(f"/games/{id}/guesses", json={"guess": draft.strip("_")})
        player.sees("#refusal", refusal.json()["detail"])
        assert player.draft() == draft
    player.press("Backspace")
    assert player.draft() == "FEE_"


def test_repeating_a_guess_and_giving_up_ask_first(player):
    player.start(played=["AAAA"])
    player.press(*"aaaa", "Enter")
    player.sees("#confirm", "turn 1")
    player.button("Cancel").click()
    player.press(*"bb")
    assert player.draft() == "BB__"
    player.press("Home", *"aaaa")
    player.option("Give up")
    player.press("Escape")
    player.button("Guess").click()
    assert (player.played(), player.game()["status"]) == (["AAAA"], "in_progress")
    player.button("Play it again").click()
    expect(player.turns).to_have_count(2)
    player.give_up()
    player.sees("#secret", "ABCD")


def test_the_largest_board_after_200_turns_fits_a_phone(new_player):
    player = new_player(**PHONE)
    pattern = ("ABCDEFGHIJKLMNO" * 7)[:100]
    played = [pattern[:-1] + "A"] * 200
    player.start(pattern, played, number_of_letters=15, max_guesses=None)
    expect(player.turns).to_have_count(200)
    expect(player.turns.last).to_be_in_viewport()
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
    player.press("ArrowUp", "End", "b", "Enter")
    player.sees("#announcer", "Turn 201")
    expect(player.turns.last).to_contain_text("99 in place, 0 elsewhere")


def test_crossing_out_is_a_note_that_lasts_and_swallows_no_typing(player):
    player.start()
    player.button("Cross out").click()
    for letter in "EFDD":
        player.page.locator("#keypad button", has_text=letter).click()
    player.press("a")
    player.button("B").click()
    player.reload()
    expect(player.page.locator("#keypad .crossed")).to_have_text(["E", "F"])
    player.button("E, crossed out").click()  # the letter can still be played
    assert player.draft() == "ABE_"
    player.start()
    expect(player.page.locator("#keypad .crossed")).to_have_count(0)
