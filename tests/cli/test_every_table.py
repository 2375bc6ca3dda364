"""Each command covers each table. When you add a table, make `fill` put a row in it."""

import json
import re

import pytest
from sqlalchemy import select

from mastermind.domain.names import name_key
from mastermind.storage.records.tables import metadata
from mastermind.storage.upkeep import removal
from tests.accounts import Player, tables_that_hold
from tests.calls import another_program, challenge, join, sql, start
from tests.leagues import League
from tests.races import Race
from tests.servers import serving

DAY = 86_400
NAME = "Zoë Rude"


def fill(api):
    """Give a player one of everything, long ago, under the name NAME."""
    api.clock.advance(-40 * DAY)
    player = Player(api, name=NAME)
    start(player, "AABN")
    join(player, challenge(player)[0], "AABN")
    api.post(join(player, challenge(api)[0], "AAAA") + "/resign")
    api.delete(join(player, challenge(api)[0]))
    race = Race(player, seats=2).join(NAME)
    Race.stored(api, race.id, race.owner_key, race.keys).join("Kai").play("Kai", "AAAA")
    race.solve(NAME), race.withdraw("Kai")
    race.rematch()
    league = League(api, name=NAME)
    league.keys[NAME] = {"Player-Key": player.key}
    league.play(NAME)
    api.clock.stopped_at = None
    return player


@pytest.fixture
def run(command, database):
    def run(*arguments):
        done = command(*arguments, "--database", database)
        assert done.complaint is None
        return done.out

    return run


def contents(database):
    with another_program(database) as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def filled_tables(database):
    return {name for name, rows in contents(database).items() if rows}


def test_backup_and_copy_keep_every_row(command, new_database, tmp_path):
    live, saved, back = (tmp_path / name for name in ("live.db", "saved.db", "back.db"))
    with serving(live) as api:
        key = fill(api).key
        command("backup", saved, "--database", live)
    assert filled_tables(live) == set(metadata.tables)
    command("copy", postgres := new_database("postgres"), "--database", saved)
    command("copy", back, "--database", postgres)
    assert contents(live) == contents(saved) == contents(postgres) == contents(back)
    with serving(postgres) as api:
        assert Player(api, key).figures("solved") == (4,)
        fill(api)  # which needs every sequence to have moved past the copied rows


def test_stats_then_removing_a_name_then_pruning(database, run):
    with serving(database) as api:
        player = fill(api)
        statistics = player.read("/me/statistics")
        check_stats(run)
        check_that_the_name_is_left_in_no_table(database, run)
        planned = run("prune", "--older-than", 30, "--dry-run")
        assert run("prune", "--older-than", 30) == planned.replace("Would remove", "Removed")
        assert player.read("/me/statistics") == statistics
    assert filled_tables(database) == {"accounts", "account_keys", "played_games", "board_tallies"}


def check_stats(run):
    counts = json.loads(run("stats", "--json"))
    lines = [line.split() for line in run("stats").splitlines()]
    assert counts.pop("size_bytes") > 100_000
    contests = {"challenges": 3, "matches": 2, "leagues": 1}
    assert counts == {"games": 6, "guesses": 6, "players": 1} | contests
    assert lines[:-1] == [[name, str(count)] for name, count in counts.items()]
    assert re.fullmatch(r"size \d+\.\d MB", " ".join(lines[-1]))
    with_ids = {table for table in metadata.sorted_tables if "id" in table.c}
    assert {table.name for table in with_ids} < set(counts)
    assert with_ids == {kind.table for kind in removal.KINDS.values()}


def check_that_the_name_is_left_in_no_table(database, run):
    kinds = [line.split()[0] for line in run("names").splitlines() if NAME in line]
    assert kinds == ["challenge", "challenge", "league", "match", "match", "player"]
    named = {name for name, t in metadata.tables.items() if {"player", "name"} & {*t.c.keys()}}
    assert tables_that_hold(database, NAME) == named
    run("remove", "--name", NAME.upper())
    assert not tables_that_hold(database, NAME) | tables_that_hold(database, name_key(NAME))


def test_pruning_completes_an_erasure_that_was_interrupted(database, run):
    with serving(database) as api:
        start(Player(api, name=NAME), "AABN")
    sql(database, "UPDATE accounts SET is_erased = true")
    run("prune", "--older-than", 30)
    assert filled_tables(database) == set()
