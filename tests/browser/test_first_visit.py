"""What a newcomer meets, and what the page loads for them."""

import re

from playwright.sync_api import expect

from mastermind import score
from tests.browser.player import PHONE, SCREENS
from tests.browser.rivals import Match

JARGON = re.compile(r"\bbits?\b|commitment|log scale|\w_\w", re.IGNORECASE)
KEYS = "keys => keys.map(key => [key.classList[1], getComputedStyle(key).backgroundColor])"


def test_the_goal_an_example_and_every_way_to_play_are_in_sight(new_player):
    player = new_player(**PHONE)
    page = player.page
    player.open()
    for screen in SCREENS:
        player.resize(screen)
        tabs = [f"#top [href='#{name}']" for name in ("daily", "puzzle", "race", "duel", "solver")]
        rules = [f"#welcome .how-to > :nth-child({part})" for part in range(1, 5)]
        player.has_in_sight(*tabs, *rules, "#slots", "#keypad", "#guess")
    player.sees("#welcome", "Find the 4 hidden letters")
    pattern, guess = page.locator("#welcome .example .pegs").all_text_contents()
    assert tuple(score(pattern, guess)) == (2, 1)
    example = page.locator("#welcome .example .key").evaluate_all(KEYS)
    assert page.locator("#welcome .legend .key").evaluate_all(KEYS) == example[:2]

    player.start(pattern)
    player.guess(guess)
    expect(page.locator("#welcome")).to_be_hidden()
    expect(player.turns).to_contain_text("1 in place, 1 elsewhere")
    assert player.turns.locator(".key").evaluate_all(KEYS) == example
    player.button("How to play").click()
    player.has_in_sight("#rules .example")
    player.button("Got it").click()

    player.guess(pattern)
    player.button("Review").click()
    player.sees("#grades", "Solved")
    assert not JARGON.findall(page.locator("body").inner_text())


def test_someone_invited_to_a_race_is_shown_the_rules_before_their_clock_runs(new_player):
    player = new_player(**PHONE)
    race = Match(player.api)
    race.add_bot("Bob")
    player.open(race.link)
    player.has_in_sight("#racer", "#lesson .example", "#enter")
