from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, PHONE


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
    player.sees(
        "#announcer", "Turn 1, D C B A: 2 correct letters, 1 in the correct place. 9 guesses left."
    )
    expect(player.turns).to_contain_text("2 correct, 1 in place")
    keys = [player.turns.locator(f".{kind}").count() for kind in ("placed", "elsewhere", "wrong")]
    assert keys == [1, 1, 2]

    player.press("ArrowUp")
    assert player.draft() == "DCBA"
    player.press("a", "Delete")
    assert player.draft() == "A_BA"
    player.press("End", "m", "Backspace", "n", "ArrowLeft", "ArrowLeft", "a")
    assert player.draft() == "AABN"
    player.press("Enter")
    player.sees("#announcer", "Solved in 2 guesses. The pattern was A A B N.")
    expect(player.page.locator("#verdict")).to_be_focused()
    player.sees("#fairness", "Checked")

    player.tab_to("Play again")
    player.press("Enter")
    expect(player.turns).to_have_count(0)
    assert player.game()["number_of_letters"] == 14
    player.tab_to("Give up")
    player.press("Enter", "Tab", "Enter")
    player.sees("#verdict", "Gave up")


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


def test_letters_can_be_pasted_or_come_from_an_input_method(new_player):
    player = new_player(**CLIPBOARD)
    player.open()
    player.paste(" a, b-c")
    player.page.keyboard.insert_text("\N{FULLWIDTH LATIN SMALL LETTER D}")
    assert player.draft() == "ABCD"


def test_a_refusal_is_the_sentence_of_the_service_and_keeps_the_letters(player):
    player.allow(422)
    id = player.start()
    for typed, draft in [("ab", "AB__"), ("cz", "ABCZ")]:
        player.press(*typed, "Enter")
        refusal = player.api.post(f"/games/{id}/guesses", json={"guess": draft.strip("_")})
        player.sees("#refusal", refusal.json()["detail"])
        assert player.draft() == draft


def test_repeating_a_guess_and_giving_up_ask_first(player):
    player.start(played=["AAAA"])
    player.press(*"aaaa", "Enter")
    player.sees("#question", "turn 1")
    player.button("Cancel").click()
    player.button("Give up").click()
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
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    player.press("ArrowUp", "End", "b", "Enter")
    player.sees("#announcer", "Turn 201")
    expect(player.turns.last).to_contain_text("99 correct, 99 in place")


def test_letters_are_crossed_out_by_tap_or_key_and_stay_so(player):
    player.start()
    player.press("a")
    player.button("Cross out").click()
    player.button("E").click()
    player.press(*"fdd")
    player.reload()
    expect(player.page.locator("#keypad .crossed")).to_have_text(["E", "F"])
    assert player.draft() == "A___"
    player.button("E, crossed out").click()  # only a note: the letter can still be played
    assert player.draft() == "AE__"
    player.start()
    expect(player.page.locator("#keypad .crossed")).to_have_count(0)
