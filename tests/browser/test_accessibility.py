"""axe-core on every state of the page, on a light desktop and a dark phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.player import PHONE
from tests.browser.rivals import Match

LOOKS = {"light-desktop": {}, "dark-phone": PHONE | {"color_scheme": "dark"}}
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`))"""


def game_states(player):
    """Leads the page through its states, and names each."""
    player.allow(404, 422)
    player.open()
    yield "new"
    player.choose("Challenge")
    player.page.get_by_label("Length").fill("0")
    player.press("Enter")
    player.sees("#setup-refusal", "not 0")
    yield "settings"
    player.page.get_by_label("Length").fill("4")
    player.page.get_by_label("Pattern", exact=True).fill("face")
    player.press("Enter")
    player.sees("#tally", "Nobody")
    yield "invited"
    player.join("Zoë")
    player.guess("aabb", "bcde")
    player.button("Cross out").click()
    player.press("b")
    player.button("What remains?").click()
    player.sees("#advice", "fit")
    player.press(*"fz", "Enter")
    player.sees("#refusal", "Z")
    yield "playing"
    player.button("List them").click()
    yield "patterns"
    player.press("Escape")
    player.button("Continue on another device").click()
    yield "handover"
    player.press("Escape")
    player.button("Give up").click()
    yield "asked"
    player.press("Escape")
    player.page.get_by_label("Position 1").click()
    player.guess("face")
    player.sees("#standings", "Zoë")
    player.sees("#grades", "Contradicts")
    player.page.locator("#fairness").click()
    yield "solved"
    player.choose("Statistics")
    yield "statistics"

    player.start("ABCDEFGHIJKLMNO", number_of_letters=15, max_guesses=2)
    player.guess("onmlkjihgfedcba")
    yield "long"
    player.page.get_by_role("link", name="Mastermind", exact=True).click()
    player.sees("#resume", "Continue")
    yield "unfinished"
    player.page.locator("#open-menu").click()
    yield "menu"
    player.page.locator("#unfinished button").click()
    player.sees("#settings", "length 15")
    player.guess("a" * 15)
    player.sees("#grades", "Turn 2")
    yield "lost"
    player.page.goto(f"{player.url}/#game=gone")
    player.sees("#trouble", "did not open")
    yield "broken-link"


def solver_states(player):
    player.allow(422)
    player.open("#solver")
    player.sees("#advice", "Try")
    yield "solver"
    player.press(*"aaaa", "Tab", "3", "Enter", *"bbbb", "Tab", "3", "Enter")
    player.sees("#advice", "No pattern fits")
    player.turns.first.click()
    yield "suspects"


def race_states(player):
    match = Match(player.api, seats=3, pattern_length=5, max_guesses=2)
    match.add_bot("A rival with a name of forty characters!").play("AABBC")
    player.open(match.link)
    yield "invited"
    player.choose("Race")
    yield "settings"
    player.press("Escape")
    player.page.locator("#racer").fill("Zoë")
    player.button("Join the race").click()
    player.sees("#race-heading", "Waiting")
    yield "waiting"
    player.button("Start").click()
    player.sees("#rivals", "turn 1")
    player.guess("aaaab")
    yield "racing"
    match.end()
    player.sees("#rounds", "Zoë")
    yield "ended"

    match = Match(player.api, players=[f"Bot {number}" for number in range(14)])
    player.page.goto(f"{player.url}/{match.link}")
    player.sees("#race-standings", "Bot 13")
    yield "watching"


@pytest.mark.parametrize("states", [game_states, solver_states, race_states])
@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.slow
def test_no_state_has_a_violation_or_scrolls_sideways(new_player, look, states):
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
