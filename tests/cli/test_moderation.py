"""names and remove, beside a live service."""

import json

import pytest

from tests.calls import challenge, id_of, join, play, sql, start
from tests.leagues import League
from tests.races import Race, first, watching
from tests.servers import mastermind, serving


@pytest.fixture
def run(command, api):
    return lambda *arguments: command(*arguments, "--database", api.database)


def test_remove_takes_a_thing_with_its_games_and_tells_its_watchers(api, run):
    kept, race = start(api), Race(api, players=["Ada", "Bob"])
    path, _ = challenge(api)
    listed, its_games = join(api, path, "AABN", player="Kai"), [join(api, path), race.play("Ada")]
    assert race.id in run("remove", id_of(its_games[1])).complaint
    assert "daily puzzle" in run("remove", api.get("/daily").json()["id"]).complaint

    with watching(api, path) as results, watching(api, race.path) as standings:
        assert next(results)["scoreboard"]
        assert run("remove", id_of(listed)).out == f"Removed the game {id_of(listed)}.\n"
        first(results, lambda shown: not shown["scoreboard"])
        for kind, thing, events in ("challenge", path, results), ("match", race.path, standings):
            said = f" the {kind} {id_of(thing)}, with its 1 game.\n"
            assert run("remove", id_of(thing), "--dry-run").out == f"Would remove{said}"
            assert run("remove", id_of(thing)).out == f"Removed{said}"
            assert "deleted" in events
    for gone in listed, path, race.path, *its_games:
        assert api.get(gone).status_code == 404
        assert "Nothing has the id" in run("remove", id_of(gone)).complaint
    assert api.get(kept).status_code == 200


def test_a_name_comes_off_a_challenge_and_its_stream(api, run):
    path, _ = challenge(api)
    join(api, path, "AABN", player="Rude Name"), join(api, path, "AABN", player="Rude Namer")
    api.post(join(api, path, "AAAA", player="RUDE  NAME") + "/resign")
    playing = join(api, path, player="rude\u200bname")
    found = run("names", "UDEN AM").out.splitlines()
    assert [line.split(None, 2) for line in found] == [
        ["challenge", id_of(path), name]
        for name in ("RUDE  NAME", "Rude Name", "Rude Namer", "rude\u200bname")
    ]
    planned = run("remove", "--name", "rudename", "--dry-run").out
    with watching(api, path) as events:
        assert len(next(events)["scoreboard"]) == 2
        assert run("remove", "--name", "rudename").out == planned.replace("Would take", "Took")
        first(events, lambda shown: len(shown["scoreboard"]) == 1 and not shown["unsolved"])
    results = api.get(f"{path}/results").json()
    assert api.get(play(api, playing, "AABN")).json()["player"] is None
    assert api.get(f"{path}/results").json()["scoreboard"] == results["scoreboard"]
    assert (results["played"], results["scoreboard"][0]["player"]) == (3, "Rude Namer")
    assert "is not stored" in run("remove", "--name", "rudename").complaint


def test_a_name_comes_off_a_match_and_its_rematches_and_the_seat_plays_on(api, run):
    race = Race(api, players=["Anonymous 1", "Rude"])
    won = race.solve("Rude")
    race.withdraw("Anonymous 1")
    again = race.rematch()
    with watching(api, again.path) as events:
        assert next(events)["series"][0] == {"player": "Rude", "wins": 1}
        said = run("remove", "--name", "rude").out
        first(events, lambda match: "Rude" not in json.dumps(match))
    assert (race.id in said, again.id in said) == (True, True)
    assert race.state()["winners"] == [api.get(won).json()["player"]] == ["Anonymous 2"]
    assert api.get(again.solve("Rude")).json()["player"] == "Anonymous 2"
    again.withdraw("Anonymous 1")
    assert again.series() == [("Anonymous 2", 2), ("Anonymous 1", 0)]


def test_a_name_that_is_left_only_in_a_series_is_found(api, run):
    race = Race(api, players=["Ada", "Loutish"])
    race.solve("Loutish"), race.withdraw("Ada")
    again = race.rematch(open=True)
    run("remove", race.id)
    assert run("names", "loutish").out.split() == ["match", again.id, "Loutish"]
    run("remove", "--name", "Loutish")
    assert again.series() == [("Anonymous 1", 1)]


def test_a_league_loses_a_name_and_then_is_removed(api, run):
    api.clock.set("2026-06-01T12:00:00Z")
    league = League(api, name="Friends")
    league.play("Ada", turns=2)
    game = league.take("Rude")
    run("remove", "--name", "rude")
    assert api.get(league.finish(game)).json()["player"] is None
    assert league.table("points", viewer="Ada") == [("Anonymous 1", 10), ("Ada", 9)]
    assert league.state()["name"] == "Friends"
    assert run("remove", league.id).out == f"Removed the league {league.id}, with its 2 games.\n"
    assert {api.get(path).status_code for path in (league.path, game)} == {404}


def test_no_stored_name_can_control_the_terminal(command, tmp_path):
    with serving(file := tmp_path / "games.db") as api:
        assert command("names", "--database", file).out == "No names are stored.\n"
        join(api, challenge(api)[0], player="Zoë")
    assert "No stored name" in command("names", "\x1b[2J", "--database", file).complaint
    sql(file, "UPDATE games SET player = :name", name=(name := "Zoë\x1b[2J\n\x9b\u202e"))
    escaped = r"\x1b[2J\n\x9b\u202e" + "\n"
    shown = mastermind("names", "--database", file, PYTHONIOENCODING="ascii").stdout
    assert shown.endswith(r"  Zo\xeb" + escaped)
    assert command("remove", "--name", name, "--database", file).out.endswith("  Zoë" + escaped)
