"""What matters is in sight, and not under anything, on small phones and with large text."""

import pytest

from tests.browser.player import PHONE, SCREENS

LONG = "ABCDEFGHIJKLMNO" * 2
OFFSETS = """pegs => pegs.map(peg => peg.getBoundingClientRect())
    .map((box, _, [first]) => [box.left, (box.top - first.top) / 8].map(Math.round))"""
FONT_SIZES = {"larger-text": 20, "large-text": 24}
CUT_OFF = """words => words.filter(word => word.parentElement.offsetWidth > 1).filter(word =>
    word.getBoundingClientRect().right > word.closest("li").getBoundingClientRect().right + 1)"""


@pytest.fixture(params=[*SCREENS, *FONT_SIZES])
def player(request, new_player):
    player = new_player(**PHONE)
    if request.param in SCREENS:
        player.resize(request.param)
    else:
        browser_settings = player.page.context.new_cdp_session(player.page)
        browser_settings.send(
            "Page.setFontSizes", {"fontSizes": {"standard": FONT_SIZES[request.param]}}
        )
    return player


@pytest.mark.slow
def test_everything_is_in_sight_and_the_keypad_never_moves(player):
    page = player.page
    player.start("FACE", [f"AAB{letter}" for letter in "ABCDE"], max_guesses=7)
    player.guess("aabf")
    player.open()
    player.has_in_sight("#resume", "#keypad", "#guess")
    keypad = page.locator("#keypad").bounding_box()
    page.locator("#resume button").click()
    player.sees("#progress", "1 guess left")
    player.has_in_sight("#top", "#slots", "#keypad", "#why", "#hint", "#guess")
    for button, message in [("#guess", "#refusal"), ("#hint", "#list"), ("#cross-out", "#advice")]:
        page.locator(button).click()
        player.has_in_sight("#refusal" if message == "#refusal" else "#coach", "#guess")
        page.locator(message).wait_for()
        player.has_in_sight("#slots", "#guess")
        assert page.locator("#keypad").bounding_box() == keypad
    player.guess("ffff")
    player.has_in_sight("#secret", "#verdict", "#open-review", "#again")

    for pattern in ("ABCDE", "ABCDEFABCD"):
        player.start(pattern, [pattern[1:] + pattern[0]])
        assert player.turns.locator(".words span").evaluate_all(CUT_OFF) == []

    player.start(LONG, [LONG[::-1]] * 8, number_of_letters=15)
    player.press("a", "Enter")
    player.has_in_sight("#refusal", "#guess", "#keypad")
    last, entry = (row.locator(".peg") for row in (player.turns.last, page.locator("#entry")))
    assert last.evaluate_all(OFFSETS) == entry.evaluate_all(OFFSETS)
    player.give_up()
    player.has_in_sight("#secret")
