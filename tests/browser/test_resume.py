"""Reloads, lost replies and second tabs: the game goes on, and no guess counts twice."""

from playwright.sync_api import expect

from tests.browser.player import GUESSES, Player


def lose_reply(route):
    route.fetch()
    route.abort()


def test_reload_back_and_a_bookmark_resume_the_game(player, new_player):
    player.start()
    player.guess("aabb")
    player.press(*"cd")
    bookmark = player.page.url
    player.reload()
    assert (player.turns.count(), player.draft()) == (1, "CD__")

    player.button("New game").click()
    player.button("Start").click()
    expect(player.turns).to_have_count(0)
    player.page.go_back()
    expect(player.turns).to_have_count(1)

    player.open()
    player.page.get_by_role("link", name="Continue your last game").click()
    expect(player.turns).to_have_count(1)

    elsewhere = new_player()
    elsewhere.open(bookmark)
    elsewhere.guess("abcd")
    elsewhere.sees("#verdict", "Solved in 2 guesses")


def test_a_link_to_nothing_says_so_and_offers_a_game(player):
    player.allow(404)
    player.page.goto(f"{player.url}/#game=gone")
    player.sees("#trouble", player.api.get("/games/gone").json()["detail"])
    player.page.get_by_role("link", name="Start a new game").click()
    expect(player.page.get_by_label("Position 1")).to_be_focused()


def test_a_reply_lost_on_the_way_is_asked_for_again(player):
    player.allow("ERR_FAILED")
    player.start()
    player.page.route(GUESSES, lose_reply, times=1)
    player.guess("aabb")
    assert (player.played(), player.draft()) == (["AABB"], "____")


def test_a_dropped_connection_keeps_the_guess_for_another_try(player):
    player.allow("ERR_FAILED")
    player.start()
    player.page.route(GUESSES, lose_reply)
    player.press(*"aabb", "Enter")
    player.sees("#refusal", "did not answer")
    assert player.draft() == "AABB"
    player.page.unroute(GUESSES)
    player.press("Enter")
    expect(player.turns).to_have_count(1)
    assert player.played() == ["AABB"]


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
    player.press("Enter")  # as a second click would, after a quick reply
    assert player.played() == ["AABB"]
    assert [post.url.rsplit("/", 1)[1] for post in posts] == ["games", "guesses"]


def test_two_tabs_on_one_game_agree(player, service):
    player.allow(409)
    player.start()
    tab = Player(player.page.context.new_page(), service)
    tab.open(player.page.url)
    tab.guess("aaaa")
    player.press(*"bbbb", "Enter")
    expect(player.turns.get_by_role("button")).to_have_text(["AAAA", "BBBB"])

    tab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab.turns).to_have_count(2)
    tab.guess("abcd")
    player.press(*"cccc", "Enter")
    player.sees("#verdict", "Solved in 3 guesses")
    assert tab.errors == []
