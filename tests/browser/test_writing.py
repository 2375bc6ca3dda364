"""The row being written: nothing typed is lost, and nothing else is played in its place."""

from playwright.sync_api import expect

from mastermind.domain.letters import read_letters
from tests.browser.player import CLIPBOARD, GUESSES

HAS_CROSSED = "id => JSON.parse(localStorage[`mastermind.draft.${id}`]).crossed"
READ_LETTERS = """async texts =>
    texts.map((await importFromPage("helpers/letters.js")).readLetters)"""


def test_each_game_keeps_its_own_draft(player):
    first = player.start()
    player.press(*"ab")
    player.open()
    player.press("f")
    player.reload()
    assert player.draft() == "F___"  # though this game does not exist yet
    player.open(f"#game={first}")
    assert player.draft() == "AB__"


def test_two_tabs_erase_neither_the_other_s_draft_nor_its_crosses(player):
    id = player.start()
    tab = player.new_tab()
    tab.open(f"#game={id}")
    player.guess("aaaa")
    tab.button("Cross out").click()
    tab.button("F").click()
    player.page.wait_for_function(HAS_CROSSED, arg=id)
    player.press(*"cd")
    tab.come_back()
    expect(tab.turns).to_have_count(1)
    player.reload()
    assert player.draft() == "CD__"
    expect(player.page.locator("#keypad .crossed")).to_have_text("F")


def test_looking_at_earlier_guesses_keeps_the_draft(player):
    player.start(played=["AAAA", "BBBB"])
    player.press(*"cd", "ArrowUp", "ArrowUp", "ArrowUp")
    assert player.draft() == "AAAA"
    player.press("ArrowDown", "ArrowDown", "ArrowDown", "e")
    assert player.draft() == "CDE_"


def test_erase_empties_a_row_that_was_copied_from_an_earlier_turn(player):
    player.start("FFFF", played=["ABCD"])
    player.button("A B C D").click()
    for left in ["ABC_", "AB__", "A___", "____"]:
        player.button("Erase").click()
        assert player.draft() == left


def test_keys_typed_while_a_guess_is_on_its_way_go_to_the_next_rows(player):
    player.start()
    player.stop_clock()
    held = player.hold(GUESSES)
    player.press(*"aabb", "Enter", *"ccdd", "Enter", *"ef")
    held().continue_()
    expect(player.turns).to_have_count(2)
    assert (player.played(), player.draft()) == (["AABB", "CCDD"], "EF__")


def test_a_refused_guess_comes_back_and_what_was_typed_after_it_waits(player):
    player.allow(422)
    player.start(allow_repeats=False)
    player.sees("#prompt", "Pick 4 letters, no repeats")
    player.stop_clock()
    held = player.hold(GUESSES)
    player.press(*"aacd", "Enter", *"fe")
    held().continue_()
    player.sees("#refusal", "What you typed next is kept")
    assert player.draft() == "AACD"
    player.press(*"cde", "Enter")  # which replaces all of the refused guess, and not a part of it
    player.sees("#refusal", "The guess has 3 letters")
    player.guess("f")
    assert (player.played(), player.draft()) == (["CDEF"], "FE__")


def test_a_paste_that_does_not_fit_is_refused_in_the_words_of_the_service(new_player):
    player = new_player(**CLIPBOARD)
    for pattern, texts in [
        ("ABCD", ["AB3CD", "red blue", "abcé", "[a b 11 c]"]),
        ("A" * 30, ["B" * 32]),
    ]:
        id = player.start(pattern)
        player.press("f")
        for text in texts:
            player.paste(text)
            refusal = player.api.post(f"/games/{id}/guesses", json={"guess": text}).json()
            expect(player.page.locator("#refusal")).to_have_text(refusal["detail"])
            assert player.draft().strip("_") == "F"
    player.paste(str(["c"] * 30))
    assert player.draft() == "C" * 30
    player.press("Home")
    player.paste(" a; b-c")
    player.page.keyboard.insert_text(
        "\N{FULLWIDTH LATIN SMALL LETTER D}"
    )  # as an input method does
    assert player.draft().startswith("ABCDC")


def test_an_empty_guess_a_digit_and_a_letter_too_many_get_an_answer(player):
    player.open()
    player.press("Enter")
    player.sees("#refusal", "Tap or type 4 letters first.")
    player.press("3")
    player.sees("#refusal", 'The guess has "3"; this game uses only A to F.')
    player.press("Backspace", *"abcde")
    player.sees("#refusal", "no room for E")
    player.press("Enter")
    player.sees("#refusal", "no room for E, so nothing was played")
    assert (player.draft(), player.page.locator("#sent li, #turns li").count()) == ("ABCD", 0)
    player.guess("")


def test_the_page_reads_every_character_as_the_service_does(player):
    player.open()
    text = "".join(chr(code) for code in range(1, 0x10000) if not 0xD800 <= code < 0xE000)
    texts = [text, "[1 2 11 12]", "1;2;3;4", "[1234]", "12 34", "['red', 'blu']", "[AABB, CCDD]"]
    texts += ["1 2 11 12", "1-2-11", "1234 5678 9", "1 23", "12 345", "A 12 3"]
    assert player.page.evaluate(READ_LETTERS, texts) == [*map(read_letters, texts)]
