from datetime import UTC, datetime

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(player, button):
    player.button(button).click()
    player.sees("#announcer", "Copied")
    return player.page.evaluate("navigator.clipboard.readText()")


def test_a_challenge_between_two_browsers(new_player):
    owner, friend = new_player(**CLIPBOARD), new_player()
    owner.open()
    owner.button("Challenge").click()
    owner.page.get_by_label("Pattern", exact=True).fill("face")
    owner.button("Make the link").click()
    link = copied(owner, "Copy link")

    friend.open(link)
    expect(friend.button("Delete challenge")).to_be_hidden()
    friend.join(MARKUP)
    friend.guess("aabb")
    friend.open(link)
    friend.guess("face")
    friend.sees("#standings", MARKUP)

    owner.join("زوي")
    owner.guess("face")
    expect(owner.page.locator("#standings bdi")).to_have_text(["زوي", MARKUP])
    expect(owner.page.locator("#standings img")).to_have_count(0)
    expect(owner.page.locator("#distribution li")).to_have_text(["1 turn 1 game", "2 turns 1 game"])
    owner.sees("#company", "2 played, 2 solved")

    owner.open()
    owner.button("Statistics").click()
    owner.page.locator("#owned a").click()
    owner.button("Delete challenge").click()
    owner.button("Delete").click()
    owner.sees("#title", "Free play")
    assert owner.api.get(f"/challenges/{link.split('=')[1]}").status_code == 404


def test_a_shared_result_gives_nothing_away_and_the_pattern_can_be_passed_on(new_player):
    player = new_player(**CLIPBOARD)
    player.start()
    player.guess("adff", "abcd")
    assert copied(player, "Copy result").splitlines() == [
        "Mastermind, 6 letters, length 4",
        "Solved in 2 guesses",
        "●○··",
        "●●●●",
        f"{player.url}/",
    ]
    player.button("Set it for a friend").click()
    player.button("Make the link").click()
    player.join("")
    player.guess("abcd")
    player.sees("#verdict", "Solved in 1 guess")
    assert player.page.locator("#result").inner_text().splitlines()[-1] == (
        f"{player.url}/#challenge={player.game()['challenge_id']}"
    )


def test_the_daily_puzzle_follows_the_local_calendar_and_is_resumed(new_player):
    player = new_player(timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time(datetime(2026, 1, 1, 20, tzinfo=UTC))
    player.open()
    player.page.get_by_role("link", name="Daily").click()
    player.sees("#title", "Daily 2026-01-02")
    player.guess("aabb")
    game = player.game()
    assert game["challenge_id"] == player.api.get("/daily/2026-01-02").json()["id"]
    player.open("#daily")
    assert (player.game()["id"], player.turns.count()) == (game["id"], 1)
    player.sees("#link", f"{player.url}/#daily=2026-01-02")
