"""axe-core on every state of the page, on a light desktop and a dark phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.player import CLASSIC, PHONE

LOOKS = {"light-desktop": {}, "dark-phone": PHONE | {"color_scheme": "dark"}}
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`))"""


def states(player):
    """Leads the page through its states, and names each."""
    player.allow(404, 422)
    player.open()
    yield "new"
    player.button("Challenge").click()
    player.page.get_by_text("More settings").click()
    player.page.get_by_label("Length").fill("0")
    player.press("Enter")
    player.sees("#setup-refusal", "not 0")
    yield "settings"

    challenge = player.api.post("/challenges", json=CLASSIC | {"pattern": "FACE"}).json()
    player.open(f"#challenge={challenge['id']}")
    player.sees("#tally", "Nobody")
    yield "invited"
    player.join("Zoë")
    player.guess("aabb", "bcde")
    player.button("What remains?").click()
    player.sees("#advice", "fit")
    player.press(*"fz", "Enter")
    player.sees("#refusal", "Z")
    yield "playing"
    player.button("Give up").click()
    yield "asked"
    player.press("Escape")
    player.page.get_by_label("Position 1").click()
    player.guess("face")
    player.sees("#standings", "Zoë")
    player.sees("#grades", "Contradicts")
    player.page.locator("#fairness").click()
    yield "solved"
    player.button("Statistics").click()
    yield "statistics"

    player.start("ABCDEFGHIJKLMNO", ["ONMLKJIHGFEDCBA"], number_of_letters=15, max_guesses=2)
    yield "long"
    player.guess("a" * 15)
    player.sees("#grades", "Turn 2")
    yield "lost"
    player.page.goto(f"{player.url}/#game=gone")
    player.sees("#trouble", "did not open")
    yield "broken-link"


@pytest.mark.parametrize("look", LOOKS)
def test_no_state_has_a_violation_or_scrolls_sideways(new_player, look):
    player = new_player(**LOOKS[look])
    page, axe = player.page, Axe().axe_script
    for state in states(player):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        assert page.evaluate(VIOLATIONS) == [], state
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], state


def test_reduced_motion_stills_the_pegs(player):
    player.start()
    player.guess("abcd")
    peg = player.page.locator("#secret .peg").first
    animation = "peg => getComputedStyle(peg).animationName"
    assert peg.evaluate(animation) == "none"
    player.page.emulate_media(reduced_motion="no-preference")
    assert peg.evaluate(animation) == "pop"
