import json

from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, EVENTS, MARKUP


def test_a_challenge_between_two_browsers(new_player):
    owner, friend = new_player(**CLIPBOARD), new_player()
    owner.open()
    owner.choose("Challenge")
    owner.page.get_by_label("Pattern", exact=True).fill("face")
    owner.page.get_by_label("A note").fill("For Ada")
    owner.button("Make the link").click()
    link = owner.copied("Copy link")

    friend.open(link)
    expect(friend.button("Delete challenge")).to_be_hidden()
    friend.join(MARKUP)
    friend.guess("aabb")
    friend.open(link)
    friend.guess("face")
    friend.sees("#standings", MARKUP)
    owner.sees("#tally", "1 played, 1 solved")

    owner.join("زوي")
    owner.guess("face")
    expect(owner.page.locator("#standings bdi")).to_have_text(["زوي", MARKUP])
    expect(owner.page.locator("#standings img")).to_have_count(0)
    expect(owner.page.locator("#distribution li")).to_have_text(["1 turn 1 game", "2 turns 1 game"])
    owner.sees("#tally", "2 played, 2 solved")
    expect(owner.page.locator("#standings .mine .name")).to_have_text("زوي (you)")

    owner.open()
    owner.page.locator("#open-menu").click()
    owner.sees("#owned a", "For Ada 6 letters, length 4")
    owner.page.locator("#owned a").click()
    owner.button("Delete challenge").click()
    owner.button("Delete").click()
    owner.sees("#title", "Free play")
    owner.sees("#notice", "has been deleted")
    assert owner.api.get(f"/challenges/{link.split('=')[1]}").status_code == 404


def test_a_shared_result_gives_nothing_away_and_the_pattern_can_be_passed_on(new_player):
    player = new_player(**CLIPBOARD)
    player.start()
    player.guess("adff", "abcd")
    assert player.copied("Copy result").splitlines() == [
        "Mastermind, 6 letters, length 4",
        "Solved in 2 guesses",
        "●○··",
        "●●●●",
        f"{player.url}/",
    ]
    player.button("Set it for a friend").click()
    player.button("Make the link").click()
    player.button("Play").click()
    player.sees("#question", "will not be on the scoreboard")
    player.button("Play unranked").click()
    player.sees("#tally", "you are not ranked")
    player.guess("abcd")
    player.sees("#verdict", "Solved in 1 guess")
    assert player.page.locator("#result").inner_text().splitlines()[-1] == (
        f"{player.url}/#challenge={player.game()['challenge_id']}"
    )


def test_a_friend_learns_that_the_challenge_was_deleted(player):
    player.allow(404)
    challenge = player.invite()
    player.join("Ada")
    player.guess("aabb")
    owner = {"Authorization": f"Bearer {challenge['owner_key']}"}
    player.api.delete(f"/challenges/{challenge['id']}", headers=owner).raise_for_status()
    player.sees("#verdict", "This challenge was deleted")
    expect(player.button("Guess")).to_be_hidden()
    player.page.reload()
    player.sees("#trouble", "deleted")
    player.open()
    expect(player.page.locator("#resume")).to_be_hidden()


def test_the_results_recover_from_a_failed_connection(player):
    player.allow("ERR_FAILED")
    player.page.clock.install()
    player.page.route("**/challenges/*/*", lambda route: route.abort())
    challenge = player.invite()
    player.sees("#tally", "Reconnecting")
    game = player.api.post(f"/challenges/{challenge['id']}/games").json()
    player.play_elsewhere(game["id"], "FACE")
    player.page.unroute_all(behavior="wait")
    player.page.clock.fast_forward(5000)
    expect(player.page.locator("#tally")).to_have_text("1 played, 1 solved.")


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_shown(player):
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    challenge = player.invite()
    player.sees("#tally", "Nobody")
    with player.page.expect_event("requestfailed") as closed:
        player.page.evaluate(hide, True)
    assert closed.value.url.endswith("/events")
    game = player.api.post(f"/challenges/{challenge['id']}/games").json()
    player.play_elsewhere(game["id"], "FACE")
    player.page.evaluate(hide, False)
    player.sees("#tally", "1 solved")


def test_the_scoreboard_gives_long_times_in_days_and_keeps_its_headings_apart(player):
    times = {4.26: "4.3 s", 119.7: "2 min", 754: "12 min 34 s", 90_000: "1 d 1 h"}
    standings = [{"rank": 1, "player": "A", "turns": 1, "duration_seconds": time} for time in times]
    results = {"played": 4, "solved": 4, "distribution": {}, "scoreboard": standings}
    message = f"data: {json.dumps(results)}\n\n"
    player.page.route(EVENTS, lambda r: r.fulfill(body=message, content_type="text/event-stream"))
    player.page.route("**/results", lambda route: route.fulfill(json=results))
    player.invite()
    expect(player.page.locator("#standings td:last-child")).to_have_text([*times.values()])
    expect(player.page.locator("#standings th").first).not_to_have_css("padding-right", "0px")
