"""What matters is in sight, and not under anything, on small phones and with large text."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE

SCREENS = {
    "390x664": (390, 664, 16),
    "360x640": (360, 640, 16),
    "320x568": (320, 568, 16),
    "large-text": (360, 640, 24),
}
IS_UNCOVERED = """element => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]]
        .every(point => element.contains(document.elementFromPoint(...point)));
}"""
LONG = "ABCDEFGHIJKLMNO" * 2


@pytest.fixture(params=SCREENS)
def player(request, new_player):
    width, height, font_size = SCREENS[request.param]
    player = new_player(**PHONE | {"viewport": {"width": width, "height": height}})
    browser_settings = player.page.context.new_cdp_session(player.page)
    browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    return player


def assert_in_sight(player, *selectors):
    for selector in selectors:
        element = player.page.locator(selector)
        expect(element).to_be_in_viewport(ratio=0.99)
        assert element.evaluate(IS_UNCOVERED), selector
    width = player.page.evaluate("document.documentElement.scrollWidth")
    assert width == player.page.viewport_size["width"]


@pytest.mark.slow
def test_controls_advice_errors_and_the_lost_pattern_are_in_sight_and_long_rows_line_up(player):
    player.start("FACE", [f"AAB{letter}" for letter in "ABCDEF"], max_guesses=7)
    assert_in_sight(player, "#top", "#slots", "#keypad", "#hint", "#count", "#guess")
    player.button("Hint").tap()
    player.sees("#advice", "Try")
    assert_in_sight(player, "#coach", "#slots", "#guess")
    player.guess("ffff")
    assert_in_sight(player, "#secret", "#verdict")

    player.start(LONG, [LONG[::-1]] * 8, number_of_letters=15)
    player.press("a", "Enter")
    assert_in_sight(player, "#refusal", "#guess", "#keypad")

    def offsets(row):
        return row.locator(".peg").evaluate_all(
            """pegs => pegs.map(peg => peg.getBoundingClientRect())
                .map((box, _, [first]) => [box.left, (box.top - first.top) / 8].map(Math.round))"""
        )

    entry = player.page.locator("#entry")
    assert offsets(player.turns.last) == offsets(entry)
    for row in [player.turns.last, entry]:
        numbers = row.locator(".group").evaluate_all(
            "groups => groups.map(group => getComputedStyle(group, '::before').content)"
        )
        assert numbers == ['"1"', '"11"', '"21"']
    player.give_up()
    assert_in_sight(player, "#secret")


def test_the_link_of_a_new_challenge_is_in_sight(new_player):
    player = new_player(**PHONE)
    player.invite()
    assert_in_sight(player, "#join", "#link", "#challenge .copy button")
