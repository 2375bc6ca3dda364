"""Hints, and Why?."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, SCREENS

NOTES = """rows => rows.map(row =>
    [...row.querySelectorAll(".peg:not(.out)")].map(peg => peg.textContent).join(""))"""


@pytest.mark.slow
def test_why_walks_through_the_steps_lighting_turns_and_filling_in_notes(new_player):
    player = new_player(**PHONE)
    page = player.page
    id = player.start("FACE")
    player.button("Why?").click()
    player.sees("#advice", "Make any guess first")
    player.guess("aabb", "ccdb", "deaf")
    explanation = player.api.get(f"/games/{id}/explanation").json()
    assert len(explanation["steps"]) > 1
    player.tab_to("Why?")
    player.press("Enter")
    for step in explanation["steps"]:
        expect(page.locator("#step")).to_have_text(step["text"])
        lit = page.locator("#reasoning .lit > :first-child")
        assert lit.all_inner_texts() == [str(turn) for turn in step["turns"]]
        assert page.locator(".notes tbody tr").evaluate_all(NOTES) == step["places"]
        player.press("Enter")
    player.sees("#step", f"{explanation['remaining']['count']} patterns still fit")
    assert page.locator(".notes tbody tr").evaluate_all(NOTES) == explanation["places"]
    player.press("ArrowLeft")
    player.sees("#step", explanation["steps"][-1]["text"])
    player.press("Enter", "Enter")
    expect(player.button("Why?")).to_be_focused()

    player.guess("aaaa", "bbbb", "cccc", "dddd", "eeee", "ffff")
    long_step = explanation["steps"][0] | {"turns": [1, 3, 9], "text": "Suppose A is first. " * 50}
    long = explanation | {"steps": [long_step]}
    page.route("**/explanation", lambda route: route.fulfill(json=long), times=1)
    player.button("Why?").click()
    lit = [f"#reasoning .lit >> nth={index}" for index in range(3)]
    for screen in SCREENS:
        player.resize(screen)
        player.has_in_sight("#step", ".notes", "#next-step", *lit)

    player.resize("320x568")
    player.start("A" * 40, ["B" * 40], number_of_letters=15)
    player.button("Why?").click()
    player.sees("#reasoning", "B is out")
    player.has_in_sight("#step", "#next-step", "#reasoning .grid")
    player.passes_axe()


def test_a_hint_gives_its_reason_and_the_patterns_that_fit_are_counted_and_listed(player):
    id = player.start()
    player.option("Count the patterns")
    player.press("Escape")
    player.sees("#advice", "1,296 patterns fit")
    player.reload()
    player.guess("aabb", "ccdd")
    hint = player.api.get(f"/games/{id}/hint?list=100").json()
    patterns = hint["remaining"]["patterns"]
    player.sees("#advice", f"{len(patterns)} patterns fit")

    player.button("Hint").click()
    player.sees("#advice", f"Try {' '.join(hint['guess'])}. {hint['reason']}")
    assert player.draft() == hint["guess"]
    player.button("List them").click()
    expect(player.page.locator("#pattern-list button")).to_have_text(patterns)
    player.press("Tab", "Tab", "Enter")
    assert player.draft() == patterns[1]
    player.press("Enter")
    expect(player.turns).to_have_count(3)


def test_a_slow_hint_leaves_what_is_being_typed_and_catches_up_with_the_game(player):
    player.allow(409)
    id = player.start()
    held = player.hold("**/hint?*")
    player.button("Hint").click()
    route = held()
    player.press(*"fe")
    player.play_elsewhere(id, "FFFF")
    route.continue_()
    player.sees("#advice", "Try")
    assert (player.turns.count(), player.draft()) == (1, "FE__")
    player.button("Use it").click()
    assert player.draft() == player.api.get(f"/games/{id}/hint").json()["guess"]
    player.play_elsewhere(id, "ABCD")
    player.button("Hint").click()
    player.sees("#verdict", "Solved in 2 guesses")
