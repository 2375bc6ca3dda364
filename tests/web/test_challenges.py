import json
from hashlib import sha256

import pytest

from tests.calls import SETTINGS, challenge, created, id_of, join, play, refused, sql
from tests.races import first, watching
from tests.servers import serving


def test_games_share_the_commitment_and_each_shows_the_pattern_at_its_own_end(api):
    reply = api.post("/challenges", json=SETTINGS | {"max_guesses": 5})
    made, path = created(reply), reply.headers["Location"]
    owner_key = made.pop("owner_key")
    first, second = join(api, path, "AABN", player="Zoë"), join(api, path, "AAAA")
    won, going = api.get(first).json(), api.get(second).json()
    assert api.get(path).json() == made
    assert (made["date"], made["max_guesses"]) == (None, 5)
    assert (won["challenge_id"], won["player"]) == (made["id"], "Zoë")
    assert sha256(f"{won['salt']}:AABN".encode()).hexdigest() == made["commitment"]
    assert (going["commitment"], going["pattern"], going["salt"]) == (
        made["commitment"],
        None,
        None,
    )
    public = json.dumps(made) + api.get(f"{path}/results").text
    assert not any(secret in public for secret in ("AABN", won["salt"], won["id"], owner_key))
    assert owner_key not in str(sql(api.database, "SELECT * FROM challenges"))


def test_a_game_counts_from_its_first_move_and_its_counts_outlive_it(api):
    path, _ = challenge(api, max_guesses=2)
    join(api, path, player="never began")
    api.post(join(api, path, player="resigned at once") + "/resign")
    resigned = join(api, path, "AAAA", player="resigned")
    api.post(f"{resigned}/resign"), api.post(f"{resigned}/resign")
    join(api, path, "AAAA", player="still playing")
    join(api, path, "AAAA", "BBBB", player="lost")
    join(api, path, "AAAA", "AABN")
    named = join(api, path, "AABN", player="Zoë")
    counts = {"played": 6, "solved": 2, "lost": 1, "resigned": 2, "distribution": {"1": 1, "2": 1}}
    top = {"rank": 1, "player": "Zoë", "turns": 1, "duration_seconds": 0}
    unsolved = [
        {"player": "resigned at once", "status": "resigned", "turns": 0},
        {"player": "resigned", "status": "resigned", "turns": 1},
        {"player": "lost", "status": "lost", "turns": 2},
    ]
    assert api.get(f"{path}/results").json() == counts | {"scoreboard": [top], "unsolved": unsolved}
    api.delete(named), api.delete(resigned)
    assert api.get(f"{path}/results").json() == counts | {
        "scoreboard": [],
        "unsolved": unsolved[::2],
    }


def test_the_owner_takes_a_name_out_of_the_results(api):
    (path, owner), (other, _) = challenge(api), challenge(api)
    for where, player in [(path, "Ann Lee"), (path, "annlee"), (path, "Kai"), (other, "Ann Lee")]:
        join(api, where, "AABN", player=player)
    api.post(join(api, path, player="ANN  LEE") + "/resign")
    name = {"player": "Ann lee"}
    refused(api.post(f"{path}/withdraw", json=name), 403, "not_owner")
    refused(api.post(f"{path}/withdraw", json={}, headers=owner), 422, "invalid_request", "player")
    with watching(api, path) as events:
        next(events)
        results = api.post(f"{path}/withdraw", json=name, headers=owner).json()
        assert first(events, lambda shown: not shown["unsolved"]) == results
    assert [(line["rank"], line["player"]) for line in results["scoreboard"]] == [(1, "Kai")]
    assert (results["played"], results["solved"], results["resigned"]) == (4, 3, 1)
    assert api.post(f"{path}/withdraw", json=name, headers=owner).json() == results
    assert len(api.get(f"{other}/results").json()["scoreboard"]) == 1


def test_the_first_hundred_unsolved_are_listed_live(sqlite_api):
    api = sqlite_api
    path, _ = challenge(api)
    games = [join(api, path, player=str(number)) for number in range(101)]
    with watching(api, path) as events:
        next(events)
        for game in reversed(games):
            api.post(f"{game}/resign")
        listed = first(events, lambda results: len(results["unsolved"]) == 100)["unsolved"]
        assert [line["player"] for line in listed] == [str(n) for n in range(100, 0, -1)]
        api.delete(games[-1])
        assert first(events, lambda results: results["unsolved"][-1]["player"] == "0")


def test_ranks_go_by_turns_then_duration_then_who_finished_first(api):
    path, _ = challenge(api)
    for player, began, ended, misses in [
        ("late", "10:00:10", "10:00:12.5", 1),
        ("slow", "10:00:00", "10:00:03", 1),
        ("hasty", "10:00:00", "10:00:01", 2),
        ("early", "10:00:05", "10:00:07.5", 1),
    ]:
        api.clock.set("2026-06-01T00:00Z")
        game = join(api, path, player=player)
        api.clock.set(f"2026-06-01T{began}Z")
        play(api, game, *["AAAA"] * misses)
        api.clock.set(f"2026-06-01T{ended}Z")
        play(api, game, "AABN")
    assert [tuple(line.values()) for line in api.get(f"{path}/results").json()["scoreboard"]] == [
        (1, "early", 2, 2.5),
        (2, "late", 2, 2.5),
        (3, "slow", 2, 3),
        (4, "hasty", 3, 1),
    ]


def test_a_large_challenge_shows_its_best_hundred_and_is_deleted_whole(api):
    (path, owner), (other, stranger) = challenge(api), challenge(api)
    games = [join(api, path, "AABN", player=f"name {n}") for n in range(105)]
    kept = join(api, other, "AABN", player="kept")
    board = api.get(f"{path}/results").json()["scoreboard"]
    assert [line["player"] for line in board] == [f"name {n}" for n in range(100)]

    for headers in ({}, stranger, {"Authorization": "Basic x"}, {"Authorization": b"Bearer \xe9"}):
        refused(api.delete(path, headers=headers), 403, "not_owner")
    assert api.get(games[0]).status_code == 200
    assert api.delete(path, headers=owner).status_code == 204
    refused(api.delete(path, headers=owner), 404, "challenge_not_found")
    refused(api.get(games[-1]), 404, "game_not_found")
    for table in ("games", "standings", "tallies"):
        assert (
            sql(api.database, f"SELECT * FROM {table} WHERE challenge_id = :id", id=id_of(path))
            == []
        )
    assert api.get(kept).status_code == 200


@pytest.mark.parametrize("id", ["A" * 22, "x", "%00"])
def test_an_id_that_names_no_challenge(api, id):
    path = f"/challenges/{id}"
    for reply in (
        api.get(path),
        api.get(f"{path}/results"),
        api.post(f"{path}/games"),
        api.delete(path),
    ):
        refused(reply, 404, "challenge_not_found")


@pytest.mark.parametrize(
    "name",
    [
        *[
            "Zoe\u0308",
            "小明",
            "مريم\u200f",
            "👩\u200d👩\u200d👧",
            "🎯" * 40,
            "true",
            "007",
            "a  b",
        ],
        *["<img src=x onerror=alert(1)>", "'); DROP TABLE games; --", '"\\%s'],
    ],
)
def test_a_name_comes_back_as_it_was_typed(api, name):
    path, _ = challenge(api)
    join(api, path, "AABN", player=f" {name}\n")
    assert api.get(f"{path}/results").json()["scoreboard"][0]["player"] == name
    assert created(api.post(f"{path}/games", data={"player": name}))["player"] == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "x" * 41,
        7,
        *(f"a{control}b" for control in "\0\n\x1b\x7f\x9b\u202e\u2066\u2028\ud800"),
        *"\u200b\u3164\u2800\ufe0f\u115f\uffa0\xad\U000e0041",
        "\u200b \u3164\u2060",
    ],
    ids=ascii,
)
def test_a_name_that_is_refused(sqlite_api, name):
    path, _ = challenge(sqlite_api)
    reply = sqlite_api.post(f"{path}/games", content=json.dumps({"player": name}))
    assert refused(reply, 422, "invalid_request", "player").isprintable()


def test_the_daily_puzzle_is_anonymous_and_has_no_owner(api):
    daily = api.get("/daily/2026-3-7").json()
    assert daily == api.get("/daily/2026-03-07/").json() != api.get("/daily/2026-03-08").json()
    settings = [daily[name] for name in ("number_of_letters", "pattern_length", "max_guesses")]
    assert (daily["date"], settings) == ("2026-03-07", [6, 4, 10])
    path = f"/challenges/{daily['id']}"
    pattern = api.post(f"{join(api, path)}/resign").json()["pattern"]
    assert api.get(join(api, path, pattern, player="Zoë")).json()["player"] is None
    results = api.get(f"{path}/results").json()
    assert (results["solved"], results["scoreboard"]) == (1, [])
    refused(api.delete(path, headers={"Authorization": "Bearer x"}), 403, "not_owner")


def test_days_follow_the_calendar(database):
    with serving(database) as api:
        api.clock.set("2026-03-28T09:59:59Z")
        assert api.get("/daily/2026-01-01").status_code == 200
        for day in ("2025-12-31", "2026-03-29", "9999-12-31"):
            refused(api.get(f"/daily/{day}"), 404, "challenge_not_found")
        api.clock.set("2026-03-28T10:00:00Z")  # midnight in Kiribati
        tomorrow = api.get("/daily/2026-03-29").json()

        api.clock.set("2026-03-28T23:59:59Z")
        today = api.get("/daily").json()
        assert today["date"] == "2026-03-28"
        path = f"/challenges/{today['id']}"
        game, pattern = join(api, path), api.post(f"{join(api, path)}/resign").json()["pattern"]
        for moment in ("00:00:00", "01:30:00", "23:59:59"):  # Europe's clocks change that day
            api.clock.set(f"2026-03-29T{moment}Z")
            assert api.get("/daily").json() == tomorrow
        assert api.get(play(api, game, pattern)).json()["status"] == "solved"


@pytest.mark.parametrize(
    "day", ["03/07/2026", "7.3.2026", "20260307", "26-3-7", "2026-02-30", "today"]
)
def test_another_form_of_date_is_told_the_right_one(sqlite_api, day):
    assert "YYYY-MM-DD" in refused(sqlite_api.get(f"/daily/{day}"), 422, "invalid_request", "date")
