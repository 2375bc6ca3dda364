"""What earlier releases stored opens whole.

`released` holds databases that the code of each revision wrote, and the replies that it gave.
"""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import MetaData, insert, select

from mastermind.storage.connections.database import Database
from mastermind.storage.schema import VERSION_TABLE, revisions, upgrade
from tests.accounts import Player
from tests.calls import another_program, created, guess, is_postgres, refused, sql, start
from tests.races import Race, bearer
from tests.servers import serving

RELEASED = Path(__file__).with_name("released")
NAMES = sorted(file.stem for file in RELEASED.glob("*.sqlite"))


def restore(name, database):
    """Put a stored database in place as it was, at its own revision."""
    file = RELEASED / f"{name}.sqlite"
    if not is_postgres(database):
        return shutil.copy(file, database)
    with (ours := Database(database)).explained():
        upgrade(ours, name.partition("-")[0])
    with another_program(file) as source, another_program(database) as target:
        (stored := MetaData()).reflect(target)
        for table in stored.sorted_tables:
            if table.name != VERSION_TABLE and (rows := source.execute(select(table)).all()):
                target.execute(insert(table), [row._asdict() for row in rows])
        for table in stored.sorted_tables:
            if "number" in table.c:
                target.exec_driver_sql(
                    f"SELECT setval('{table}_number_seq', max(number)) FROM {table}"
                )
    return None


@contextmanager
def opened(name, database):
    restore(name, database)
    known = json.loads((RELEASED / f"{name}.json").read_text("utf-8"))
    with serving(database) as api:
        if "written_at" in known:
            api.clock.set(known["written_at"])
        yield api, known


def as_told(reply, told):
    """Cut a reply down to what an earlier release told: its fields, and its whole seconds."""
    if isinstance(told, dict):
        return {name: as_told(reply[name], value) for name, value in told.items()}
    if isinstance(told, list):
        return [as_told(*pair) for pair in zip(reply, told, strict=True)]
    if isinstance(told, str) and told.endswith("Z") and len(told) == len("2026-06-01T12:00:00Z"):
        return reply[:19] + "Z"
    return reply


def with_removed_last(reply):
    """Rank a stored match as releases do since 3.0.0."""
    lines = reply.get("standings", [])
    removed = [line.get("removed", False) for line in lines]
    if removed == sorted(removed):
        return reply
    lines = sorted(lines, key=lambda line: line["removed"])
    return reply | {"standings": [line | {"rank": n} for n, line in enumerate(lines, 1)]}


def test_each_revision_has_a_database():
    assert set(revisions()) <= set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_it_reads_as_it_did_and_plays_on(name, empty_database):
    with opened(name, empty_database) as (api, known):
        for path, reply in known["replies"].items():
            assert as_told(api.get(path).json(), reply) == with_removed_last(reply)
        for key, replies in known.get("players", {}).items():
            player = Player(api, key)
            for path, reply in replies.items():
                assert as_told(player.read(path), reply) == reply
            start(player, "AABN")
            assert player.figures("solved") == (replies["/me/statistics"]["solved"] + 1,)
        for path, reply in known["replies"].items():
            for turn in reply.get("guesses", []):
                again = guess(api, path, turn["guess"], key=f"turn-{turn['turn']}")
                assert created(again).items() >= turn.items()
            if path.startswith("/games/") and reply["status"] == "in_progress":
                letters = reply["letters"][: reply["pattern_length"]]
                played = guess(api, path, letters.ljust(reply["pattern_length"], letters[0]))
                assert created(played)["turn"] == len(reply["guesses"]) + 1
        for id, key in known.get("owner_keys", {}).items():
            assert api.delete(f"/challenges/{id}", headers=bearer(key)).status_code == 204
        for id, key in known.get("match_owner_keys", {}).items():
            created(api.post(f"/matches/{id}/rematch", headers=bearer(key)))
        start(api, "AABN")


def test_matches_from_before_withdrawals_keep_their_seats_keys_and_patterns(empty_database):
    with opened("0004-matches", empty_database) as (api, known):
        ended = Race.stored(api, **known["matches"]["ended"])
        # Its owner ended it, and so cut two off.
        assert ended.state().items() >= {"end_reason": None, "winners": []}.items()
        assert dict(ended.standings("player", "state")) == {
            "Zoë": "finished",
            "Kai": "cut_off",
            "Ana": "finished",
            "Bo": "cut_off",
        }
        results = next(path for path in known["replies"] if path.endswith("/results"))
        assert api.get(results).json()["unsolved"] == [
            {"player": "Lost", "status": "lost", "turns": 2},
            {"player": "Resigned", "status": "resigned", "turns": 0},
        ]

        # It has one seat free, "Ann Lee" has finished, and "AnnLee" is playing.
        race = Race.stored(api, **known["matches"]["going"])
        for player, key in race.keys.items():
            assert created(race.ask_to_join(player, known["join_key"]))["entrant_key"] == key
            refused(race.ask_to_join(player.upper()), 409, "name_taken")
        assert sql(empty_database, "SELECT DISTINCT length(name_key) FROM entrants") == [(32,)]
        refused(race.remove("ann lee"), 404, "entrant_not_found")
        assert race.remove("AnnLee").status_code == 200
        shared = race.post("games", "Ann Lee", round=1).json()["pattern"]
        race.play("\ufdfa" * 40, shared), race.join("Kai").play("Kai", shared)
        assert race.state()["end_reason"] == "finished"
        assert len(race.check_standings()) == 4
        assert created(race.post("rematch", "AnnLee"))["players"][:2] == ["Ann Lee", "AnnLee"]


def test_stored_rematches_get_their_series_and_keep_their_shared_pattern(empty_database):
    with opened("0006-rematches", empty_database) as (api, known):
        # Of five earlier matches, the owner ended one early and removed all but one from another.
        race = Race.stored(api, **known["matches"]["latest"])
        assert race.series() == [("Zoë", 2), ("Kai", 1), ("Ana", 0)]
        race.play("Kai", race.post("games", "Ana", round=1).json()["pattern"])
        assert race.standings("solved") == [(1,), (1,), (0,)]


def test_a_stored_league_keeps_today_s_pattern_and_its_removals(empty_database):
    with opened("0009", empty_database) as (api, known):
        games, pattern = known["league"]["path"] + "/games", known["league"]["todays_pattern"]
        game = Player(api, name="Bo").post(games).headers["Location"]
        assert created(guess(api, game, pattern))["status"] == "solved"
        refused(Player(api, known["league"]["removed"]).post(games), 403, "removed_from_league")
