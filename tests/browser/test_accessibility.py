"""axe-core on every state of a game and of the shell, on a light desktop and a dark phone."""

import pytest

from tests.browser.player import PHONE

LOOKS = {"light-desktop": {}, "dark-phone": PHONE | {"color_scheme": "dark"}}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.slow
def test_no_state_has_a_violation_or_scrolls_sideways(new_player, look):
    player = new_player(**LOOKS[look])
    page = player.page
    player.allow(404, 422)

    def check_dialog(selector, text=""):
        player.sees(selector, text)
        player.passes_axe()
        player.press("Escape")

    player.start("ABCDEFGHIJKLMNO", number_of_letters=15, max_guesses=2)
    player.guess("onmlkjihgfedcba")
    player.passes_axe()
    page.get_by_role("link", name="Play", exact=True).click()
    player.sees("#resume", "Continue")
    player.passes_axe()
    page.locator("#open-menu").click()
    check_dialog("#unfinished")
    player.button("New game").click()
    page.get_by_text("Make your own board").click()
    page.get_by_label("Length").fill("0")
    player.press("Enter")
    check_dialog("#setup-refusal", "not 0")

    player.start("FACE", ["AABB", "BCDE"])
    player.button("Cross out").click()
    player.button("B").click()
    player.button("Hint").click()
    player.sees("#advice", "Try")
    player.press(*"fz", "Enter")
    player.sees("#refusal", "Z")
    player.passes_axe()
    player.button("Why?").click()
    check_dialog("#step")
    player.button("Game options").click()
    check_dialog("#options")
    player.press("Backspace")
    player.guess("ace")
    player.passes_axe()
    player.button("Review").click()
    check_dialog("#grades", "Solved")
    player.button("Share").click()
    check_dialog("#result")
    page.goto(f"{player.url}/#game=gone")
    check_dialog("#trouble", "did not open")
