import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import CLASSIC, CLIPBOARD, EVENTS, MARKUP, PHONE
from tests.browser.rivals import agree, fits_every_screen

pytestmark = pytest.mark.slow

HIDE_TAB = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def set_challenge(api):
    return api.post("/challenges", json=CLASSIC | {"pattern": "FACE"}).json()


def play_elsewhere(player, challenge_id, name, *guesses):
    game = player.api.post(f"/challenges/{challenge_id}/games", json={"player": name}).json()
    player.play_elsewhere(game["id"], *guesses)
    return game["id"]


def join(player, name):
    player.page.get_by_label("Your name, for the scoreboard").fill(name)
    player.press("Enter")
    expect(player.page.get_by_label("Position 1", exact=True)).to_be_focused()


def test_the_setter_is_not_asked_to_play_and_sees_also_those_who_failed(new_player):
    setter = new_player(**PHONE, **CLIPBOARD)
    friend = new_player(**PHONE, color_scheme="dark")
    setter.open()
    setter.choose("Challenge")
    setter.page.get_by_label("A note").fill("For Ada")
    for letter in "FACE":
        setter.button(letter).click()
    fits_every_screen(setter, "#slots", "#keypad", "#make-link")
    setter.button("Make the link").dblclick()
    setter.sees("#own-pattern", "FACE")
    setter.has_in_sight("#link", "#invitation .primary")
    link = setter.copied("Copy link")
    expect(setter.page.locator("#player, #guess, #play-too:visible")).to_have_count(0)

    friend.open(link)
    fits_every_screen(friend, "#player", "#join button")
    expect(friend.button("Delete challenge")).to_be_hidden()
    join(friend, MARKUP)
    friend.guess("aabb")
    expect(friend.page.locator("#hint:visible, #why:visible")).to_have_count(0)
    friend.open(link)
    friend.guess("face")
    id = link.split("=")[1]
    play_elsewhere(setter, id, "زوي", *["AAAA"] * 10)
    setter.api.post(f"/games/{play_elsewhere(setter, id, 'Cy')}/resign")
    lines = [f"{MARKUP}Solved in 2", "زويOut of guesses", "CyGave up"]
    expect(setter.page.locator("#standings li")).to_contain_text(lines)
    setter.sees("#tally", "3 played, and 1 solved it.")
    setter.passes_axe()
    friend.sees("#own-place", "You are 1st of 3.")
    agree(setter, "Remove Cy")
    expect(friend.page.locator("#standings li")).to_have_count(2)
    friend.button("Results").click()
    friend.has_in_sight("#standings .mine")

    setter.open()
    setter.choose("For Ada")
    agree(setter, "Delete challenge")
    setter.sees("#toast", "has been deleted")
    friend.sees("#verdict", "This challenge was deleted")
    friend.allow(404)
    friend.open(link)
    friend.sees("#trouble", "deleted")


def test_a_pattern_is_passed_on_or_drawn_for_the_setter_too(player):
    player.allow(422)
    player.start()
    player.guess("abcd")
    player.button("Challenge").click()
    expect(player.button("Make the link")).to_be_visible()
    assert player.draft() == "ABCD"
    player.button("Change board").click()
    player.page.get_by_text("Make your own board").click()
    player.page.get_by_label("Length").fill("0")
    player.button("Use this board").click()
    expect(player.page.locator("#setup-refusal")).not_to_be_empty()
    player.page.get_by_label("Length").fill("2")
    player.page.get_by_label("Letters, up to").fill("1")
    player.button("Use this board").click()
    player.sees("#board-name", "1 letter, length 2")
    player.page.get_by_label("Hide it from me too").check()
    player.button("Make the link").click()
    player.button("Play it yourself").click()
    player.button("Play").click()
    player.button("Play unranked").click()
    player.sees("#tally", "you are not listed")
    player.guess("aa")
    player.sees("#verdict", "Solved in 1 guess")


def test_the_results_catch_up_after_a_failed_connection_and_a_hidden_tab(player):
    player.allow("ERR_FAILED")
    player.page.clock.install()
    player.page.route("**/challenges/*/*", lambda route: route.abort())
    id = set_challenge(player.api)["id"]
    player.open(f"#challenge={id}")
    player.sees("#tally", "Reconnecting")
    play_elsewhere(player, id, "Ada", "FACE")
    player.page.unroute_all(behavior="wait")
    player.page.clock.fast_forward(5000)
    expect(player.page.locator("#tally")).to_have_text("1 played, and 1 solved it.")

    with player.page.expect_event("requestfailed", lambda request: "/events" in request.url):
        player.page.evaluate(HIDE_TAB, True)
    play_elsewhere(player, id, "Bob", "FACE")
    player.page.evaluate(HIDE_TAB, False)
    player.sees("#tally", "2 solved")


def test_long_times_are_given_in_their_largest_units(player):
    times = {4.26: "4.3 s", 119.7: "2 min", 754: "12 min 34 s", 90_000: "1 d 1 h"}
    scoreboard = [{"rank": 2, "player": "A", "turns": 1, "duration_seconds": t} for t in times]
    results = {"played": 5, "solved": 5, "distribution": {1: 5}, "unsolved": []}
    results["scoreboard"] = scoreboard
    message = f"data: {json.dumps(results)}\n\n"
    player.page.route(EVENTS, lambda r: r.fulfill(body=message, content_type="text/event-stream"))
    player.page.route("**/results", lambda route: route.fulfill(json=results))
    player.open(f"#challenge={set_challenge(player.api)['id']}")
    expect(player.page.locator("#standings .progress")).to_contain_text([*times.values()])
    player.sees("#distribution", "1 guess 5")
