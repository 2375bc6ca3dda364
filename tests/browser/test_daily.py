from datetime import UTC, datetime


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
    assert player.page.url == f"{player.url}/#daily=2026-01-02"


def test_a_daily_that_was_left_open_overnight_turns_to_the_new_day(new_player):
    player = new_player(timezone_id="UTC")
    player.page.clock.install(time=datetime(2026, 2, 1, 12, tzinfo=UTC))
    player.open("#daily")
    player.sees("#title", "Daily 2026-02-01")
    player.page.clock.fast_forward("24:00:00")
    player.sees("#title", "Daily 2026-02-02")

    player.press("a")  # the clock alone takes no board away from a player who is writing
    player.page.clock.fast_forward("24:00:00")
    player.sees("#title", "Daily 2026-02-02")
    player.page.get_by_role("link", name="Daily").click()
    player.sees("#title", "Daily 2026-02-03")


def test_a_daily_that_was_finished_on_a_second_device_is_not_played_again(player, new_player):
    player.open("#daily=2026-03-01")
    player.button("What remains?").click()
    second = new_player()
    second.open(player.private_link())
    second.give_up()
    for device in [second, player]:
        device.open("#daily=2026-03-01")
        device.sees("#verdict", "Gave up")
        expect(device.figures().first).to_have_text("1 Played")
