"""backup, copy and prune."""

from types import SimpleNamespace

import pytest
from sqlalchemy import exc

from mastermind.storage.connections import locks
from mastermind.storage.connections.database import Database
from mastermind.storage.records import games as stored_games
from mastermind.storage.upkeep import backup, pace, prune
from mastermind.storage.upkeep.transfer import transfer
from tests.calls import challenge, created, guess, is_postgres, join, played, sql, start
from tests.leagues import League
from tests.races import Race
from tests.servers import mastermind, serving, until

DAY = 86_400
DAILY = "/daily/2026-03-07"  # not today's, which changes at midnight
OUR_LOCKS = (
    "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid"
    " WHERE locktype = 'advisory' AND datname = current_database()"
)


def test_a_backup_restores_and_is_never_overwritten(command, tmp_path):
    live, saved = tmp_path / "live.db", tmp_path / "saved.db"
    with serving(str(live)) as api:  # not a Path, so that the service itself makes the file
        game = start(api)
        first = created(guess(api, game, "AAAA", key="k"))
        assert mastermind("backup", saved, "--database", live).returncode == 0
        guess(api, game, "BBBB")
    before = saved.read_bytes()
    assert "never overwrites" in command("backup", saved, "--database", live).complaint
    assert saved.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [live, saved]
    assert saved.stat().st_mode & 0o077 == live.stat().st_mode & 0o077 == 0
    with serving(saved) as api:
        assert played(api, game) == ["AAAA"]
        assert created(guess(api, game, "AAAA", key="k")) == first


def test_a_backup_is_one_moment_and_lets_guesses_through(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "PAGES_PER_STEP", 1)
    live, saved, steps = tmp_path / "live.db", tmp_path / "saved.db", []
    with serving(live) as api:
        game = start(api, "AAAA")

        def guess_meanwhile(done, total):
            steps.append(done)
            assert len(steps) <= total
            created(guess(api, game, "BBBB"))

        with (database := Database(str(live))).explained():
            backup.back_up(database, saved, guess_meanwhile)
        assert len(played(api, game)) == 1 + len(steps) > 5
    assert sql(saved, "PRAGMA integrity_check") == [("ok",)]
    assert sql(saved, "SELECT turns, guess FROM games, guesses") == [(1, "AAAA")]


def test_backup_says_what_it_cannot_do(command, tmp_path, postgres):
    file = tmp_path / "games.db"
    assert "pg_dump" in command("backup", file, "--database", postgres.new_database()).complaint
    command("migrate", "--database", file)
    assert "give a path" in command("backup", postgres.url("games"), "--database", file).complaint
    assert "Cannot write" in command("backup", tmp_path / "no/where", "--database", file).complaint


@pytest.mark.parametrize(
    "words", ["backup b.db", "copy b.db", "prune --older-than 1", "stats", "names", "remove a"]
)
def test_a_mistyped_database_is_not_created(command, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert "There is no Mastermind database" in command(*words.split()).complaint
    assert list(tmp_path.iterdir()) == []


def test_copy_moves_everything_into_an_empty_database_only(command, database, new_database):
    target = new_database("postgres" if is_postgres(database) else "sqlite")
    with serving(database) as api:
        path, owner = challenge(api)
        api.delete(join(api, path, "AABN"))
        api.post(join(api, path, player="Kai") + "/resign")
        game = start(api)
        first = created(guess(api, game, "AAAA", key="k"))
        paths = [game, path, join(api, path, "AABN", player="Zoë"), f"{path}/results", DAILY]
        replies = [api.get(path).json() for path in paths]
    assert command("copy", target, "--database", database).out.startswith("Copied 3 games ")
    for full in (target, database):
        assert "already holds" in command("copy", full, "--database", database).complaint
    with serving(target) as api:
        assert [api.get(path).json() for path in paths] == replies
        assert created(guess(api, game, "AAAA", key="k")) == first
        for _ in range(4):
            start(api, "AABN")
        assert api.delete(path, headers=owner).status_code == 204


def test_copy_refuses_a_database_in_use_even_before_its_first_request(command, database, tmp_path):
    target = tmp_path / "target.db"
    with serving(database) as api:
        if is_postgres(database):
            until(lambda: sql(database, OUR_LOCKS))
        assert "Stop the service" in command("copy", target, "--database", database).complaint
        assert not target.exists()
        start(api, "AAAA")
    assert command("copy", target, "--database", database).out.startswith("Copied 1 game ")


def test_copy_waits_for_a_connection_that_is_closing(command, postgres, tmp_path, monkeypatch):
    command("migrate", "--database", database := postgres.new_database())
    with (closing := Database(database)).explained():
        closing.readers.connect().close()  # it stays open in the pool
        pause = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: closing.close())
        monkeypatch.setattr(locks, "time", pause)
        assert command("copy", tmp_path / "target.db", "--database", database).complaint is None


def test_no_service_can_write_during_a_copy(database, tmp_path):
    with serving(database) as api:
        start(api)
    source, other, tries = Database(database), Database(database), []

    def try_to_write(*progress):
        with pytest.raises(exc.OperationalError, match="lock"), other.writers.connect() as late:
            other.begin(late)
        tries.append(progress)

    with source.explained(), other.explained():
        transfer(source, Database(str(tmp_path / "target.db")), try_to_write)
    assert tries


def test_a_copy_to_postgres_has_the_whole_schema_and_is_all_or_nothing(command, tmp_path, postgres):
    file, target = tmp_path / "games.db", postgres.new_database()
    schema = (
        "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' UNION ALL"
        " SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint ORDER BY 1"
    )
    command("migrate", "--database", target)
    migrated = sql(target, schema)
    with serving(file) as api:
        join(api, challenge(api)[0], "AABN", player="\\N, \\t")
    for damage, repair in ("game = -game", "game = -game"), ("turn = 'x'", "turn = 1"):
        sql(file, f"UPDATE guesses SET {damage}")
        assert "Cannot use" in command("copy", target, "--database", file).complaint
        assert (sql(target, "SELECT id FROM games"), sql(target, schema)) == ([], migrated)
        sql(file, f"UPDATE guesses SET {repair}")
    command("copy", target, "--database", file)
    assert sql(target, "SELECT player FROM games") == [("\\N, \\t",)]
    assert sql(target, schema) == migrated


def test_prune_removes_what_is_old_and_no_more(command, database, monkeypatch):
    monkeypatch.setattr(pace, "KEYS_PER_SCAN", 5)
    monkeypatch.setattr(prune, "GAMES_PER_PART", 3)
    monkeypatch.setattr(stored_games, "REMOVAL_BATCH_TURNS", 1)
    with serving(database) as api:
        idle = [start(api, "AABN")] + [start(api) for _ in range(8)]
        revived = start(api)
        (spent, _), (alive, _) = challenge(api), challenge(api)
        daily = api.get(DAILY).json()
        idle += [join(api, path, "ABCD") for path in (spent, f"/challenges/{daily['id']}")]
        idle.append(join(api, alive, "AABN", player="pruned"))
        sql(database, f"UPDATE games SET changed_at = changed_at - {31 * DAY}, created_at = 0")
        sql(database, f"UPDATE challenges SET created_at = created_at - {31 * DAY}")
        guess(api, revived, "AAAA")
        kept = [revived, alive, join(api, alive, "AABN", player="kept"), challenge(api)[0]]

        planned = command("prune", "--older-than", 30, "--dry-run", "--database", database).out
        assert planned == "Would remove 12 games and 1 challenge.\n"
        said = [command("prune", "--older-than", n, "--database", database).out for n in (32, 30)]
        assert said == [
            "Removed 0 games and 0 challenges.\n",
            "Removed 12 games and 1 challenge.\n",
        ]
        assert {api.get(path).status_code for path in [*idle, spent]} == {404}
        assert {api.get(path).status_code for path in kept} == {200}
        assert api.get(DAILY).json() == daily
        results = api.get(f"{alive}/results").json()
        assert (results["solved"], [s["player"] for s in results["scoreboard"]]) == (2, ["kept"])
        assert sql(database, "SELECT count(*) FROM guesses") == [(2,)]


def test_matches_survive_backup_and_copy_and_play_on(command, postgres, tmp_path):
    database = postgres.new_database()
    live, saved = tmp_path / "live.db", tmp_path / "saved.db"
    with serving(live) as api:
        race = Race(api, players=["Zoë", "Kai"], pattern_length=30, same_patterns=True)
        pattern = race.pattern(race.solve("Zoë", turns=2))
        duel = Race(api, duel=True, idle_limit_seconds=3600).join("Kai", pattern="BEAD")
        duel.join("Zoë", pattern="FACE").play("Zoë", "AAAA"), duel.remove("Zoë")
        states = race.state(), duel.state()
        command("backup", saved, "--database", live)
    command("copy", database, "--database", saved)
    with serving(database) as race.api:
        duel.api = race.api
        assert (race.state(), duel.state()) == states
        duel.play("Kai", "FACE")
        assert duel.state()["end_reason"] == "finished"
        race.play("Kai", pattern)
        assert race.standings("player", "score") == [("Kai", 1), ("Zoë", 2)]
        race.check_standings()


def test_prune_takes_a_match_whole_and_never_one_in_progress(command, database):
    with serving(database) as api:
        api.clock.advance(-20 * DAY)
        limits = {"going": 30 * DAY, "ended": 30 * DAY, "recent": 30 * DAY, "timed out": DAY}
        races = {name: Race(api, time_limit_seconds=s).join("Zoë") for name, s in limits.items()}
        games = {name: race.solve("Zoë") for name, race in races.items()}
        races["ended"].end()
        duel = Race(api, duel=True, idle_limit_seconds=60, time_limit_seconds=30 * DAY)
        races["idle"] = duel.join("Zoë", "Kai", pattern="FACE")
        games["idle"] = duel.play("Zoë")
        duel.withdraw("Kai")
        api.clock.advance(15 * DAY)
        races["recent"].end()
        assert "3 matches" in command("prune", "--older-than", 10, "--database", database).out
        for paths in (games, {name: race.path for name, race in races.items()}):
            kept = [name for name, path in paths.items() if api.get(path).is_success]
            assert kept == ["going", "recent"]
        assert sql(database, "SELECT player, pattern FROM entrants") == [("Zoë", None)] * 2


def test_a_league_outlives_its_games_until_nothing_in_it_changes(command, tmp_path):
    with serving(database := tmp_path / "games.db") as api:
        api.clock.advance(-40 * DAY)
        idle, taken, guessed = League(api), League(api), League(api)
        old, late = [idle.play("Ada"), taken.play("Ada", turns=3)], guessed.take("Ada")
        api.clock.advance(35 * DAY)
        api.delete(taken.take("Ada"))
        guessed.finish(late)
        said = command("prune", "--older-than", 30, "--database", database).out
        assert said == "Removed 2 games and 0 challenges.\nRemoved 1 league.\n"
        assert {api.get(path).status_code for path in [idle.path, *old]} == {404}
        assert taken.table("points", "solved", period="all") == [("Ada", 8, 1)]
        assert api.get(guessed.path).status_code == 200


@pytest.mark.parametrize("days", ["-1", "nan", "soon", "1,000"])
def test_prune_wants_a_number_of_days(command, tmp_path, days):
    flags = [f"--older-than={days}", "--database", tmp_path / "games.db"]
    assert f'not "{days}"' in command("prune", *flags).complaint


def test_a_dry_run_counts_ended_matches_and_removes_nothing(command, tmp_path):
    file = tmp_path / "games.db"
    with serving(file) as api:
        ended, going = Race(api, players=["Ada", "Bob"]), Race(api, players=["Ada", "Bob"])
        games = [ended.play("Ada"), going.play("Ada")]
        ended.end()
        planned = command("prune", "--older-than", 0, "--dry-run", "--database", file).out
        assert planned.endswith("Would remove 1 match with all its games.\n")
        assert [api.get(game).status_code for game in games] == [200, 200]
        done = command("prune", "--older-than", 0, "--database", file).out
        assert done == planned.replace("Would remove", "Removed")
        assert [api.get(game).status_code for game in games] == [404, 200]
