"""What a newcomer meets, and what the page loads for them."""

import re

from playwright.sync_api import expect

from mastermind import score
from tests.browser.player import PHONE, SCREENS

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


def test_a_view_loads_when_it_opens_and_says_so_if_it_cannot(player):
    player.allow("ERR_FAILED")
    views = set()
    player.page.on("request", lambda got: views.update(re.findall(r"/views/(\w+)/", got.url)))
    player.open()
    assert views == {"game"}
    player.page.route("**/views/solver/view.js", lambda route: route.abort(), times=1)
    player.page.get_by_role("link", name="Solver").click()
    player.sees("#trouble", "did not load")
    player.button("Try again").click()
    expect(player.page).to_have_title(re.compile("^Solver"))
    assert views == {"game", "solver"}
