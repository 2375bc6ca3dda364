from playwright.sync_api import expect

from tests.browser.player import PHONE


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
    player = new_player(permissions=["clipboard-write"])
    player.open()
    player.page.evaluate("navigator.clipboard.writeText(' a, b-c')")
    player.press("ControlOrMeta+v")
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


def test_presets_and_settings(player):
    player.allow(422)
    player.open()
    player.button("New game").click()
    player.button("Hard 8 × 5").click()  # noqa: RUF001
    player.page.get_by_label("Length").fill("9")
    player.page.get_by_text("More settings").click()
    player.page.get_by_label("Letters may repeat").uncheck()
    player.page.get_by_label("Guesses allowed").fill("")
    player.button("Start").click()
    player.sees("#setup-refusal", "not 9")
    player.page.get_by_label("Length").fill("3")
    player.press("Enter")
    player.sees("#settings", "8 letters, length 3, no repeats")
    assert player.game()["max_guesses"] is None
    player.guess("abh")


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


def test_statistics_count_each_game_once(player):
    player.start()
    player.guess("aaaa", "abcd")
    player.start(max_guesses=1)
    player.guess("aaaa")
    player.sees("#verdict", "Out of guesses")
    player.reload()
    player.button("Statistics").click()
    expect(player.page.locator("#figures p")).to_have_text(
        ["2 Played", "1 Solved", "0 Streak", "1 Best streak"]
    )
    player.sees("#boards", "2 turns 1 game")
