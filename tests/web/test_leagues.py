"""Setting up, joining, playing, reading, leaving and removing a league."""

import pytest

from mastermind.domain import league as domain
from mastermind.storage.records import games as stored_games
from mastermind.storage.records import league_days
from tests.calls import created, guess, id_of, refused, sql
from tests.leagues import SETTINGS, League, new_player
from tests.races import bearer

DAY = 86_400
MONDAY_NOON = "2026-06-01T12:00:00Z"


@pytest.fixture
def league(api):
    api.clock.set(MONDAY_NOON)
    return League(api)


def test_a_new_league(api):
    api.clock.set("2026-06-02T22:30:00Z")
    response = api.post("/leagues", json=SETTINGS | {"name": " Büro ", "time_zone": "europe/paris"})
    made = created(response)
    owner = bearer(made.pop("owner_key"))
    assert api.get(response.headers["Location"], headers=owner).json() == made
    assert made == SETTINGS | {
        "id": made["id"],
        "letters": "ABCDEF",
        "allow_repeats": True,
        "allow_repeats_in_guesses": True,
        "max_guesses": 10,
        "hard_mode": False,
        "name": "Büro",
        "time_zone": "Europe/Paris",
        "created_at": "2026-06-02T22:30:00Z",
        "is_owner": True,
        "player": None,
        "today": "2026-06-03",
        "next_day_at": "2026-06-03T22:00:00Z",
        "game_id": None,
        "period": "week",
        "first_day": "2026-06-01",
        "last_day": "2026-06-07",
        "sealed_days": ["2026-06-02", "2026-06-03"],
        "standings": [],
    }


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"max_guesses": None}, "1 to 200, not null"),
        ({"max_guesses": 201}, "1 to 200"),
        ({"pattern": "AAAA"}, "unknown"),
        ({"seed": 1}, "unknown"),
        ({"time_zone": "Paris"}, "IANA"),
        ({"name": "x" * 41}, "league's name has 41"),
        ({"name": "a\nb"}, "control"),
    ],
)
def test_bad_settings(sqlite_api, settings, cause):
    response = sqlite_api.post("/leagues", json=SETTINGS | settings)
    assert cause in refused(response, 422, "invalid_request", *settings)


@pytest.mark.parametrize("query", [{"period": "year"}, {"date": "01/06/2026"}])
def test_bad_queries(sqlite_api, query):
    refused(sqlite_api.get(League(sqlite_api).path, params=query), 422, "invalid_request", *query)


def test_an_unknown_league(api):
    key = new_player(api, name="Zoë")
    for id in ("none", "A" * 22, "%00"):
        for response in (
            api.get(f"/leagues/{id}"),
            api.post(f"/leagues/{id}/games", headers=key),
            api.post(f"/leagues/{id}/withdraw", headers=key),
            api.delete(f"/leagues/{id}"),
        ):
            refused(response, 404, "league_not_found")


def test_one_pattern_a_day_and_one_game_for_each_member(api):
    api.clock.set(MONDAY_NOON)
    league = League(api, pattern_length=40)
    response = league.ask_for_game("Zoë")
    game, path = created(response), response.headers["Location"]
    wanted = {"league_id": league.id, "challenge_id": None, "player": "Zoë", "pattern": None}
    assert game.items() >= wanted.items()
    assert league.state("Zoë").items() >= {"player": "Zoë", "game_id": game["id"]}.items()
    assert league.pattern(league.take("Kai")) == league.pattern(path)
    again = league.finish(path, turns=2) and league.ask_for_game("Zoë", player="Another name")
    assert (again.status_code, again.json()) == (200, api.get(path).json())
    refused(api.get(f"/challenges/{league.id}"), 404, "challenge_not_found")
    api.clock.advance(DAY)
    assert league.pattern(league.take("Zoë")) != league.pattern(path)


def test_joining_needs_a_player_and_a_name_of_one_s_own(league):
    api, path = league.api, f"{league.path}/games"
    refused(api.post(path, json={"player": "Zoë"}), 401, "unknown_player")
    refused(api.post(path, headers=new_player(api)), 422, "invalid_request", "player")
    assert created(league.ask_for_game("Ann", player="Ann Lee"))["player"] == "Ann Lee"
    assert 'called "Ann Lee"' in refused(league.ask_for_game("annlee"), 409, "name_taken")
    assert league.table() == [("Ann Lee",)]


def test_the_table(league):
    league.play("Ana", turns=None), league.play("Zoë", turns=3), league.play("Kai", turns=4)
    league.take("Bo"), league.api.clock.advance(DAY)
    league.play("Zoë", turns=4), league.play("Kai", turns=3), league.take("Ana")
    fields = "rank", "points", "played", "solved", "mean_turns", "streak_days", "today"
    assert league.table(*fields, viewer="Zoë") == [
        ("Zoë", 1, 15, 2, 2, 3.5, 2, "done"),
        ("Kai", 1, 15, 2, 2, 3.5, 2, "done"),
        ("Ana", 3, 0, 1, 0, None, 0, "playing"),
        ("Bo", 3, 0, 1, 0, None, 0, "waiting"),
    ]


def test_a_day_is_sealed_from_whoever_has_not_finished_it(league):
    def figures(viewer):
        fields = "rank", "points", "played", "solved", "mean_turns", "streak_days"
        return league.table(*fields, viewer=viewer)

    league.play("Kai", turns=2), league.play("Zoë", turns=3), league.play("Ana", turns=4)
    league.api.clock.advance(DAY)
    before = figures(None)
    league.play("Zoë"), league.play("Kai", turns=None), league.take("Ana")
    shown = figures("Kai")
    assert [line[:3] for line in shown] == [("Zoë", 1, 18), ("Kai", 2, 9), ("Ana", 3, 7)]
    assert league.state("Kai")["sealed_days"] == []
    assert league.api.get(league.path, headers=league.owner).json()["sealed_days"] == ["2026-06-02"]
    for moment in ("2026-06-02T12:00:00Z", "2026-06-03T00:59:59Z"):
        league.api.clock.set(moment)
        assert figures(None) == figures("Ana") == figures("Stranger") == before
        assert figures("Zoë") == shown
    league.api.clock.advance(1)
    assert [line[:3] for line in figures(None)] == [line[:3] for line in shown]


@pytest.mark.parametrize(
    ("zone", "midnight", "day"),
    [
        ("UTC", "2026-06-02T00:00:00Z", "2026-06-02"),
        ("Europe/Paris", "2026-03-29T22:00:00Z", "2026-03-30"),  # after a day of 23 hours
        ("Europe/Paris", "2026-10-25T23:00:00Z", "2026-10-26"),  # after a day of 25 hours
        ("America/Santiago", "2026-09-06T04:00:00Z", "2026-09-06"),  # it begins at 1 a.m.
        ("Pacific/Kiritimati", "2026-12-31T10:00:00Z", "2027-01-01"),
        ("Etc/GMT+12", "2026-06-02T12:00:00Z", "2026-06-02"),
    ],
)
def test_a_game_counts_for_its_day_until_an_hour_after_midnight(api, zone, midnight, day):
    api.clock.set(midnight), api.clock.advance(-1)
    league = League(api, time_zone=zone)
    assert league.made["next_day_at"] == midnight
    in_time, late = league.take("Zoë"), league.take("Kai")
    api.clock.advance(1)
    assert league.state()["today"] == day
    league.play("Zoë", turns=2), api.clock.advance(3599)
    league.finish(in_time), api.clock.advance(1)
    assert api.get(league.finish(late)).json()["status"] == "solved"
    wanted = [("Zoë", 19, 2, 2), ("Kai", 0, 1, 0)]
    assert league.table("points", "played", "streak_days", viewer="Zoë", period="all") == wanted
    assert league.table("points", viewer="Zoë", period="day") == [("Zoë", 9), ("Kai", 0)]
    assert api.get("/me/statistics", headers=league.key("Zoë")).json()["streak_days"] == 2
    api.clock.advance(DAY + 3600)
    assert league.table("points", "played", "streak_days", period="all") == wanted


def test_periods_end_with_the_week_and_the_month(league):
    for day, turns in [("06-28", 1), ("06-29", 2), ("06-30", 3), ("07-01", 5)]:
        league.api.clock.set(f"2026-{day}T23:59:59Z")
        league.play("Zoë", turns)
    for query, first_day, last_day, points in [
        ({}, "2026-06-29", "2026-07-05", 9 + 8 + 6),
        ({"date": "2026-06-28"}, "2026-06-22", "2026-06-28", 10),
        ({"period": "month"}, "2026-07-01", "2026-07-31", 6),
        ({"period": "Month", "date": "2026-06-15"}, "2026-06-01", "2026-06-30", 10 + 9 + 8),
        ({"period": "day", "date": "2026-06-29"}, "2026-06-29", "2026-06-29", 9),
        ({"period": "all", "date": "2020-01-01"}, "2026-06-01", "2026-07-01", 33),
        ({"period": "month", "date": "2028-02-01"}, "2028-02-01", "2028-02-29", 0),
        ({"date": "0001-01-01"}, "0001-01-01", "0001-01-07", 0),
        ({"date": "9999-12-31"}, "9999-12-27", "9999-12-31", 0),
    ]:
        state = league.state("Zoë", **query)
        (line,) = state["standings"]
        assert (state["first_day"], state["last_day"]) == (first_day, last_day)
        assert (line["points"], line["streak_days"]) == (points, 4)


def test_a_worker_whose_clock_is_behind_can_still_give_out_yesterday_s_game(league):
    league.api.clock.set("2026-06-02T00:00:00Z")
    league.play("Zoë", turns=2), league.api.clock.advance(-1)
    league.play("Zoë"), league.api.clock.advance(DAY + 7200)
    assert league.table("points", "played", "streak_days") == [("Zoë", 19, 2, 2)]


def test_the_coach_waits_for_the_end_of_the_game(league):
    game = league.take("Zoë")
    for call in ("hint", "review", "explanation"):
        refused(league.api.get(f"{game}/{call}"), 409, "game_in_progress")
    assert league.api.get(f"{league.finish(game)}/review").status_code == 200
    assert "each day" in refused(league.api.post(f"{game}/resign"), 409, "game_over")


def test_whoever_leaves_stays_in_the_table_and_gets_no_second_attempt(league):
    game = league.play("Zoë", turns=None)
    left = league.leave("Zoë").json()
    assert league.leave("Zoë").json() == left
    assert league.table("left", "today") == [("Zoë", True, "done")]
    refused(league.ask_for_game("ZOË"), 409, "name_taken")
    again = league.ask_for_game("Zoë")
    assert (again.status_code, again.json()["id"]) == (200, id_of(game))
    assert league.table("left") == [("Zoë", False)]


def test_deleting_a_game_changes_no_figure_and_gives_no_second_attempt(league):
    for game in (league.play("Zoë"), league.take("Kai")):
        assert league.api.delete(game).status_code == 204
    for player in ("Zoë", "Kai"):
        refused(league.ask_for_game(player), 409, "already_played")
    wanted = [("Zoë", 10, 1, "done"), ("Kai", 0, 1, "done")]
    assert league.table("points", "played", "today", viewer="Kai") == wanted


def test_only_the_owner_removes_someone_else(league):
    api, path = league.api, f"{league.path}/withdraw"
    league.play("Ann Lee"), league.play("Kai")
    for headers in ({}, league.key("Kai"), bearer("wrong") | league.key("Ann Lee")):
        refused(api.post(path, json={"player": "Ann Lee"}, headers=headers), 403, "not_owner")
        refused(api.delete(league.path, headers=headers), 403, "not_owner")
    refused(api.post(path), 403, "not_entrant")
    refused(league.leave("Stranger"), 403, "not_entrant")
    refused(api.post(path, headers=league.owner), 422, "invalid_request", "player")
    refused(league.remove("Ann"), 404, "entrant_not_found")
    assert league.remove("annlee").json() == league.remove("annlee").json()
    assert league.table() == [("Kai",)]
    league.leave("Ann Lee"), api.clock.advance(DAY)
    refused(league.ask_for_game("Ann Lee", player="Bo"), 403, "removed_from_league")
    created(league.ask_for_game("Her new key", player="Ann Lee"))


def test_a_host_s_player_key_serves_as_the_owner_s(api):
    host = new_player(api, name="Host")
    league = League(api, headers=host, name="Ours")
    league.keys["Host"] = host

    def listed(player):
        found = api.get("/me/contests", headers=league.key(player)).json()["leagues"]
        return [(one["id"], one["name"], one["is_owner"], one["player"]) for one in found]

    league.play("Host"), league.play("Kai"), league.play("Ana")
    assert listed("Kai") == [(league.id, "Ours", False, "Kai")]
    api.post(f"{league.path}/withdraw", json={"player": "Kai"}, headers=host)
    api.post(f"{league.path}/withdraw", json={"player": "host"}, headers=host)
    league.leave("Host"), league.leave("Ana")
    assert league.table("left") == [("Host", True), ("Ana", True)]
    assert listed("Kai") == listed("Ana") == []
    assert listed("Host") == [(league.id, "Ours", True, None)]
    assert api.delete(league.path, headers=host).status_code == 204
    assert listed("Host") == []


def test_leaving_frees_a_place_but_not_a_line(league, monkeypatch):
    monkeypatch.setattr(domain, "MOST_MEMBERS", 2)
    monkeypatch.setattr(domain, "MOST_LINES", 3)
    league.take("Zoë"), league.take("Kai")
    refused(league.ask_for_game("Ana"), 409, "league_full")
    assert league.ask_for_game("Kai").status_code == 200
    league.leave("Kai"), league.take("Ana")
    refused(league.ask_for_game("Kai"), 409, "league_full")
    league.leave("Ana")
    assert "3 lines" in refused(league.ask_for_game("Bo"), 409, "league_full")
    league.remove("Kai"), league.take("Bo")


def test_of_a_merged_player_s_two_games_the_one_that_ends_first_counts(league):
    api = league.api
    league.play("Phone", turns=None), api.clock.advance(1), league.play("Zoë")
    api.clock.advance(DAY), league.play("Phone", turns=2), api.clock.advance(DAY)
    games = league.take("Zoë"), league.take("Phone")
    league.merge("Zoë", "Phone")
    league.finish(games[1], turns=3), api.clock.advance(1), league.finish(games[0])
    assert league.table("points", "played", "streak_days", viewer="Phone") == [("Zoë", 17, 3, 2)]
    assert league.ask_for_game("Zoë").json()["id"] == id_of(games[1])
    statistics = api.get("/me/statistics", headers=league.key("Zoë")).json()
    assert statistics["boards"][0]["distribution"] == {"2": 1, "3": 1}


def test_a_removal_holds_for_a_merged_player(league):
    league.play("Rude"), league.play("Polite"), league.remove("Rude")
    league.merge("Polite", "Rude"), league.merge("New", "Polite")
    refused(league.ask_for_game("New"), 403, "removed_from_league")
    assert league.table() == []


def test_an_erased_member_s_line_stays_under_a_neutral_name(api):
    api.clock.set(MONDAY_NOON)
    host = new_player(api, name="Erasable")
    league = League(api, headers=host)
    league.keys["Erasable"] = host
    game = league.play("Erasable", turns=2)
    league.take("Erasable too"), league.play("Kai", turns=3)
    for player in ("Erasable", "Erasable too"):
        assert api.delete("/me", headers=league.key(player)).status_code == 204
    assert league.table("points", "left", "today", viewer="Kai") == [
        ("Anonymous 1", 9, True, "done"),
        ("Kai", 8, False, "done"),
        ("Anonymous 2", 0, True, "done"),
    ]
    refused(api.get(game), 404, "game_not_found")
    assert api.delete(league.path, headers=league.owner).status_code == 204


def test_a_league_is_removed_in_parts_and_statistics_outlive_it(league, monkeypatch):
    monkeypatch.setattr(stored_games, "GAMES_PER_PART", 2)
    monkeypatch.setattr(league_days, "REMOVAL_BATCH_DAYS", 2)
    api, games = league.api, [league.play(f"Bot {number}") for number in range(5)]
    assert api.delete(league.path, headers=league.owner).status_code == 204
    refused(api.get(league.path), 404, "league_not_found")
    refused(guess(api, games[-1], "AAAA"), 404, "game_not_found")
    assert sql(api.database, "SELECT 1 FROM members WHERE league_id = :id", id=league.id) == []
    assert api.get("/me/statistics", headers=league.key("Bot 0")).json()["solved"] == 1
