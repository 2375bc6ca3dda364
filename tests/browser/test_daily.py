"""The day's loop."""

from datetime import UTC, datetime
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, PHONE, SCREENS
from tests.servers import serving


def pattern_of(player, date):
    daily = player.api.get(f"/daily/{date}").json()
    game = player.api.post(f"/challenges/{daily['id']}/games").json()
    return player.api.post(f"/games/{game['id']}/resign").json()["pattern"]


def test_the_end_shows_the_streak_the_result_and_the_time_to_the_next(new_player):
    player = new_player(**PHONE, **CLIPBOARD, timezone_id="Pacific/Auckland")
    date = "2026-01-05"
    player.page.clock.set_fixed_time(datetime(2026, 1, 4, 15, 30, tzinfo=UTC))
    pattern = pattern_of(player, date)
    player.start(played=["ABCD"])
    player.page.get_by_role("link", name="Today's daily is waiting").click()
    player.sees("#title", "Daily")
    other = next(letter for letter in "ABCDEF" if letter not in pattern)
    player.guess(pattern[0] + other * 3, pattern)

    expect(player.page.locator("#daily-figures")).to_have_text(
        "1 day streak19:30:00 to the next daily"
    )
    expect(player.page.locator("#dots .placed")).to_have_count(5)
    player.sees("#tally", "and 1 solved it")
    for screen in SCREENS:
        player.resize(screen)
        player.has_in_sight("#secret", "#verdict", "#outlook .figures > :last-child", "#share")
        assert player.page.locator("#outlook").evaluate("box => box.scrollWidth <= box.clientWidth")
    player.passes_axe()
    player.button("Share").click()
    assert player.copied("Copy result").splitlines() == [
        f"Mastermind daily, {date}",
        "Solved in 2 guesses",
        "🟢" + "\N{HEAVY MINUS SIGN}" * 3,
        "🟢🟢🟢🟢",
        f"{player.url}/#daily={date}",
    ]


def test_the_daily_follows_the_local_calendar_past_midnight(new_player):
    player = new_player(timezone_id="Pacific/Auckland")
    player.page.clock.install(time=datetime(2026, 2, 1, 20, tzinfo=UTC))
    player.open("#daily")
    player.sees("#title", "Daily, 2 Feb")
    player.page.clock.fast_forward("24:00:00")
    player.sees("#title", "Daily, 3 Feb")

    player.guess("aabb" if pattern_of(player, "2026-02-03") != "AABB" else "bbaa")
    bookmark = player.page.url
    player.open(bookmark)
    assert player.turns.count() == 1
    player.page.clock.fast_forward("24:00:00")  # the clock takes no game away from its player
    player.sees("#banner", "Play today's daily")
    player.sees("#title", "Daily, 3 Feb")
    player.reload()
    player.sees("#title", "Daily, 4 Feb")
    player.sees("#badge", "1")

    player.guess(pattern_of(player, "2026-02-04"))
    player.sees("#verdict", "Solved")
    player.page.clock.fast_forward("24:00:00")
    player.sees("#title", "Daily, 5 Feb")
    assert player.page.url == bookmark == f"{player.url}/#daily"


def test_a_tab_that_was_opened_before_the_first_guess_catches_up(player):
    pattern = pattern_of(player, "2026-03-01")
    player.open("#daily=2026-03-01")
    tab = player.new_tab()
    tab.open("#daily=2026-03-01")
    player.guess("aabb" if pattern != "AABB" else "bbaa")
    tab.come_back()
    expect(tab.turns).to_have_count(1)
    tab.guess(pattern)
    player.open("#daily=2026-03-01")
    player.sees("#verdict", "Solved in 2 guesses")


def test_a_daily_that_ends_after_midnight_counts_for_the_day_it_began(new_player, tmp_path):
    with serving(tmp_path / "games.db") as api:
        player = new_player(SimpleNamespace(api=api, url=str(api.base_url)), timezone_id="UTC")

        def set_clocks(moment):
            api.clock.set(f"{moment}Z")
            player.page.clock.set_fixed_time(datetime.fromisoformat(f"{moment}Z"))

        set_clocks("2026-03-01T12:00")
        player.open("#daily")
        player.guess(pattern_of(player, "2026-03-01"))
        set_clocks("2026-03-02T23:58")
        player.open("#daily")
        pattern = pattern_of(player, "2026-03-02")
        player.guess("aabb" if pattern != "AABB" else "bbaa")
        set_clocks("2026-03-03T00:01")
        player.guess(pattern)
        player.sees("#outlook", "2 day streak")
        player.page.close()
