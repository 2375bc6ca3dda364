from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, MARKUP, PHONE, lose_response
from tests.browser.rivals import agree, fits_every_screen
from tests.leagues import League, zone_at_noon
from tests.servers import serving

pytestmark = pytest.mark.slow


@pytest.fixture
def api(tmp_path):
    """A service whose clock the test sets. It begins on a Saturday, the last day of a month."""
    with serving(tmp_path / "games.db") as api:
        api.clock.set("2039-12-31T12:00:00Z")
        yield api


def sees_table(player, title, **points):
    expect(player.page.locator("#ranking-title")).to_have_text(title)
    expect(player.page.locator("#standings bdi")).to_have_text([*points])
    expect(player.page.locator("#standings .points")).to_have_text(
        [f"{each} points" for each in points.values()]
    )


def test_the_daily_offers_a_league_which_a_friend_joins_by_keyboard(new_player):
    owner = new_player(**PHONE, **CLIPBOARD, timezone_id=zone_at_noon())
    friend = new_player(color_scheme="dark")
    friend.allow(403, 404, 409)
    owner.allow(404)
    owner.open("#daily=2026-03-07")
    owner.guess("aaab")
    if owner.game()["status"] == "in_progress":
        owner.give_up()
    fits_every_screen(owner, "#league-offer a")
    owner.page.get_by_text("Start a league").click()
    owner.page.get_by_label("The league's name").fill(MARKUP)
    owner.page.get_by_text("Make your own board").click()
    owner.page.get_by_label("Letters, up to").fill("1")  # so that AAAA wins
    fits_every_screen(owner, "#start")
    owner.button("Make the league").dblclick()
    owner.sees("#league-name", MARKUP)
    owner.resize("320x568")
    owner.has_in_sight("#play-today", "#invitation .primary")
    owner.passes_axe()
    link = owner.copied("Copy link")
    zone = owner.page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    assert owner.api.get(f"/leagues/{link.split('=')[1]}").json()["time_zone"] == zone
    owner.page.get_by_label("Your name").fill("Ada")
    owner.press("Enter")
    expect(owner.button("Guess")).to_be_visible()
    expect(owner.page.locator("#hint:visible, #why:visible")).to_have_count(0)
    owner.guess("aaaa")
    owner.sees("#outlook", "1st this week")
    fits_every_screen(owner, "#outlook", "#see-table", "#open-review")
    owner.button("Share").click()
    owner.sees("#result", link)
    owner.press("Escape")

    friend.open(link)
    friend.sees("#sealed", "once you have played")
    sees_table(friend, "This week", Ada=0)
    friend.passes_axe()
    friend.press("Tab", *"ADA", "Enter")
    friend.sees("#join-refusal", "pick another name")
    friend.page.keyboard.type("M\n")
    expect(friend.button("Guess")).to_be_visible()
    friend.guess("aaaa")
    friend.tab_to("All time")
    friend.press("Enter")
    sees_table(friend, "All time", Ada=10, ADAM=10)
    friend.passes_axe()
    agree(friend, "Leave the league")
    friend.sees("#standings .mine", "Left")
    friend.button("Come back").click()
    friend.sees("#standings .mine", "Played today")

    owner.open()
    owner.choose(MARKUP)
    owner.button("Table").click()
    owner.has_in_sight("#own-place")
    owner.page.get_by_text("QR code").click()
    expect(owner.page.get_by_role("img", name="QR code")).to_be_visible()
    agree(owner, "Remove ADAM")
    sees_table(owner, "This week", Ada=10)
    friend.reload()
    friend.button("Join and play").click()
    friend.sees("#join-refusal", "removed")
    agree(owner, "Delete the league")
    friend.come_back()
    for player in [owner, friend]:
        player.sees("#league-name", "This league was deleted")


def test_days_add_up_to_weeks_and_months_and_a_game_outlasts_midnight(api, new_player):
    league = League(api, number_of_letters=2, pattern_length=1, name="W" * 40)
    player = new_player(SimpleNamespace(api=api, url=str(api.base_url).rstrip("/")))
    player.allow("ERR_FAILED")
    league.play("Bob", turns=3)
    api.clock.set("2040-01-01T23:58:00Z")
    league.play("Bob", turns=2)
    player.open(f"#league={league.id}")
    fits_every_screen(player, "#league-name")
    player.page.route("**/leagues/*/games", lose_response)
    player.page.get_by_label("Your name").fill("Ada")
    player.press("Enter")
    expect(player.button("Guess")).to_be_visible()  # the table shows that the game was taken
    player.page.unroute_all(behavior="wait")
    sunday = player.game()["id"]
    sees_table(player, "This week", Bob=8, Ada=0)

    api.clock.set("2040-01-02T00:01:00Z")
    player.reload()
    player.sees("#banner", "A new day has begun")
    player.guess(league.pattern(f"/games/{sunday}"))
    player.button("Earlier").click()
    sees_table(player, "26 Dec 2039 to 1 Jan 2040", Bob=17, Ada=10)
    player.sees("#own-place", "You are 2nd of 2, with 10 points.")
    expect(player.button("Earlier")).to_be_disabled()
    player.button("Month").click()
    sees_table(player, "This month", Ada=10, Bob=9)
    player.button("Earlier").click()
    player.sees("#ranking-title", "December 2039")
    player.button("Later").click()
    player.sees("#ranking-title", "This month")

    player.button("Play today's game").click()
    expect(player.button("Guess")).to_be_visible()
    monday = api.get(league.path, headers={"Player-Key": player.key()}).json()["game_id"]
    assert player.game()["id"] == monday != sunday
    player.open(f"#game={monday}")
    player.sees("#standings .mine", "Playing")
