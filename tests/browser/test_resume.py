"""Reloads, lost responses and second tabs: the game goes on, and no guess counts twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import GUESSES, PHONE, lose_response

pytestmark = pytest.mark.slow

SILENT_STREAM = """async () => {
    window.sources = [];
    window.EventSource = class extends EventTarget {
        constructor() { super(); sources.push(this); }
        close() {}
    };
    const {Stream} = await importFromPage("api/stream.js");
    window.stream = new Stream("events", async () => ({}), () => {});
    stream.open(new AbortController().signal);
}"""


def test_reload_back_and_a_private_link_resume_the_game(player, new_player):
    id = player.start()
    player.guess("aabb")
    player.button("Cross out").click()
    player.button("F").click()
    player.press(*"c", "ArrowRight", "d")
    link = player.private_link()
    player.reload()
    assert (player.turns.count(), player.draft()) == (1, "C_D_")

    player.button("New game").click()
    player.button("Start").click()
    expect(player.turns).to_have_count(0)
    player.page.go_back()
    expect(player.turns).to_have_count(1)

    player.open()
    player.page.locator("#resume button", has_text="1 guess played").click()
    expect(player.turns).to_have_count(1)

    elsewhere = new_player()
    elsewhere.allow(403)  # the game stays the first player's
    elsewhere.open(link)
    assert elsewhere.draft() == "C_D_"
    expect(elsewhere.page.locator("#keypad .crossed")).to_have_text("F")
    elsewhere.press("e")
    elsewhere.open(link)  # which is now older than the draft
    assert elsewhere.draft() == "CED_"
    elsewhere.open()
    elsewhere.page.locator("#resume button").click()
    expect(elsewhere.turns).to_have_count(1)
    elsewhere.press("Home")
    elsewhere.guess("abcd")
    elsewhere.sees("#verdict", "Solved in 2 guesses")
    assert id in link
    assert player.page.url == elsewhere.page.url == f"{player.url}/"


def test_a_board_of_one_s_own_outlasts_the_tab_before_the_first_guess(player):
    player.open()
    player.button("New game").click()
    player.button("Large").click()
    player.button("Start").click()
    player.sees("#settings", "8 letters")
    player.button("Cross out").click()
    player.button("H").click()
    player.press(*"gg")
    player.page.close()
    tab = player.new_tab()
    tab.open()
    tab.page.locator("#resume button").click()
    expect(tab.page.locator("#keypad .crossed")).to_have_text("H")
    assert tab.draft() == "GG___"


def test_a_link_to_nothing_says_so_and_offers_a_game(player):
    player.allow(404)
    player.page.goto(f"{player.url}/#game=gone")
    player.sees("#trouble", player.api.get("/games/gone").json()["detail"])
    player.page.get_by_role("link", name="Start a new game").click()
    expect(player.page.get_by_label("Position 1")).to_be_focused()


def test_a_response_lost_on_the_way_is_asked_for_again(player):
    player.allow("ERR_FAILED")
    player.start()
    player.page.route(GUESSES, lose_response, times=1)
    player.guess("aabb")
    assert (player.played(), player.draft()) == (["AABB"], "____")


def test_a_request_that_hangs_says_so_within_seconds(player):
    player.start()
    player.stop_clock()
    held = player.hold(GUESSES)
    player.press(*"aabb", "Enter")
    route = held()
    player.page.clock.run_for(3000)
    player.sees("#toast", "Still trying")
    route.continue_()
    expect(player.turns).to_have_count(1)
    expect(player.page.locator("#toast")).to_be_hidden()


def test_a_stream_that_falls_silent_is_noticed_and_a_heartbeat_is_not_silence(player):
    player.open()
    player.stop_clock()
    player.page.evaluate(SILENT_STREAM)
    for event, is_interrupted in [("heartbeat", False), ("heartbeat", False), ("nothing", True)]:
        player.page.clock.run_for(10_000)
        player.page.evaluate("name => sources[0].dispatchEvent(new Event(name))", event)
        player.page.clock.run_for(6000 if is_interrupted else 0)
        assert player.page.evaluate("stream.isInterrupted") == is_interrupted
    assert player.page.evaluate("sources.length") == 2


def test_a_dropped_connection_keeps_the_guess_for_another_try(player):
    player.allow("ERR_FAILED")
    player.start()
    page = player.page
    page.route("**/health", lambda route: route.abort())
    page.route("**/games/**", lose_response)
    player.press(*"aabb", "Enter")
    player.sees("#refusal", "did not answer")
    assert player.draft() == "AABB"
    page.unroute("**/games/**")
    player.press("Enter")
    expect(player.turns).to_have_count(1)
    assert player.played() == ["AABB"]

    page.route("**/games/**", lambda route: route.abort())
    player.press(*"ccdd", "Enter")
    player.sees("#refusal", "did not answer")
    page.unroute_all(behavior="wait")  # the browser gets no `online` event for this
    expect(page.locator("#refusal")).to_be_empty()
    assert player.draft() == "CCDD"


def test_a_guess_that_arrives_after_a_reload_counts_once(player):
    id = player.start()
    player.page.route(GUESSES, lambda route: None, times=1)
    with player.page.expect_request(GUESSES) as held:
        player.press(*"aabb", "Enter")
    key = {"Idempotency-Key": held.value.headers["idempotency-key"]}
    player.reload()
    player.api.post(f"/games/{id}/guesses", json={"guess": "AABB"}, headers=key).raise_for_status()
    player.press("Enter")
    expect(player.turns).to_have_count(1)
    assert player.played() == ["AABB"]


def test_a_double_click_makes_one_game_and_plays_one_turn(player):
    posts = []
    player.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    player.open()
    player.press(*"aabb")
    player.button("Guess").dblclick()
    expect(player.turns).to_have_count(1)
    player.press("Enter")  # as a second click would, after a quick response
    assert player.played() == ["AABB"]
    assert [post.url.rsplit("/", 1)[1] for post in posts] == ["players", "games", "guesses"]


def test_two_tabs_on_one_game_agree(player):
    player.allow(409)
    id = player.start()
    tab = player.new_tab()
    tab.open(f"#game={id}")
    tab.guess("aaaa")
    player.press(*"bbbb", "Enter")
    player.sees("#refusal", "Turn 1 had already been played, with AAAA")
    assert (player.turns.count(), player.draft()) == (1, "BBBB")
    player.press("Enter")
    expect(player.turns.get_by_role("button")).to_have_text(["AAAA", "BBBB"])

    tab.come_back()
    expect(tab.turns).to_have_count(2)
    tab.guess("abcd")
    player.press(*"cccc", "Enter")
    player.sees("#verdict", "Solved in 3 guesses")


def test_a_device_that_is_behind_does_not_lose_the_game_by_repeating_a_guess(player):
    player.allow(409)
    id = player.start(max_guesses=3)
    player.play_elsewhere(id, "AAAA", "BBBB")
    player.press(*"bbbb", "Enter")
    expect(player.turns).to_have_count(2)
    assert (player.played(), player.game()["status"]) == (["AAAA", "BBBB"], "in_progress")
    assert player.draft() == "____"


def test_a_hung_guess_leaves_the_next_game_alone(player):
    player.allow(422)
    player.start()
    player.stop_clock()
    held = player.hold(GUESSES)
    player.press(*"aabb", "Enter")
    route = held()
    player.button("New game").click()
    player.button("Start").click()
    expect(player.page.locator("#setup")).to_be_hidden()
    player.guess("ccdd")
    with player.page.expect_event("requestfinished", lambda request: request == route.request):
        route.fulfill(status=422, json={"code": "invalid_request", "detail": "Too late."})
    expect(player.page.locator("#refusal")).to_be_empty()
    player.page.go_back()
    player.sees("#refusal", "Too late.")
    assert player.draft() == "AABB"


def test_every_unfinished_game_is_offered_on_a_phone(new_player):
    player = new_player(**PHONE)
    player.start()
    player.guess("aabb", "ccdd")
    player.start("ABCDE", number_of_letters=8)
    player.guess("hhhhh")
    player.open()
    player.sees("#resume", "8 letters")
    player.guess("aaaa")
    player.sees("#badge", "2")
    player.page.locator("#open-menu").tap()
    choices = player.page.locator("#unfinished button")
    expect(choices).to_contain_text(["8 letters, length 5 · 1 guess", "length 4 · 2 guesses"])
    choices.last.tap()
    expect(player.turns).to_have_count(2)


def test_a_deleted_game_says_so_and_is_not_offered_again(player):
    player.allow(404)
    id = player.start()
    player.guess("aabb")
    player.api.delete(f"/games/{id}").raise_for_status()
    player.press(*"ccdd", "Enter")
    player.sees("#verdict", "This game is gone")
    expect(player.button("Guess")).to_be_hidden()
    player.button("Play again").click()
    expect(player.turns).to_have_count(0)
    expect(player.page.locator("#resume")).to_be_hidden()
