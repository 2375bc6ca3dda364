from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
from mastermind.storage.records.tables import metadata
from mastermind.storage.schema import VERSION_TABLE
from tests.calls import another_program, challenge, created, guess, is_postgres, join, sql, start
from tests.servers import serving
from tests.templates import bring_up_to_date


def snapshot(database):
    if not is_postgres(database):
        return Path(database).read_bytes()
    with another_program(database) as connection:
        tables = inspect(connection).get_table_names()
    return {table: sql(database, f"SELECT * FROM {table}") for table in tables}


def test_the_migrations_make_the_tables_that_the_queries_expect(empty_database):
    bring_up_to_date(empty_database)
    with another_program(empty_database) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        differences = compare_metadata(context, metadata)
        if not is_postgres(empty_database):
            # SQLAlchemy cannot read the options of a key that was added to a SQLite table.
            differences = [found for found in differences if not found[0].endswith("_fk")]
            keys = connection.exec_driver_sql("PRAGMA foreign_key_list(games)")
            cascades = {(key.table, key.on_delete) for key in keys}
            assert cascades == {
                ("challenges", "CASCADE"),
                ("matches", "CASCADE"),
                ("leagues", "CASCADE"),
                ("accounts", "NO ACTION"),
            }
        assert differences == []
        for table in metadata.sorted_tables:
            columns = inspect(connection).get_columns(table.name)
            assert {column["name"] for column in columns} == set(table.c.keys())


def test_commits_are_durable(empty_database, sqlite_setup, monkeypatch):
    monkeypatch.setattr("mastermind.storage.connections.database.SQLITE_SETUP", sqlite_setup)
    bring_up_to_date(database := empty_database)
    if is_postgres(database):
        sql(database, f"ALTER DATABASE {database.rpartition('/')[2]} SET synchronous_commit = off")
        wanted = {"SHOW synchronous_commit": "on"}
    else:
        wanted = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2}
    ours = Database(database)
    with ours.explained():
        assert ours.write(lambda c: {q: c.exec_driver_sql(q).scalar() for q in wanted}) == wanted


@pytest.mark.parametrize("table", ["games", "alembic_version"])
def test_another_program_s_database_is_left_untouched(empty_database, table):
    sql(empty_database, f"CREATE TABLE {table} (version_num TEXT)")
    before = snapshot(empty_database)
    with pytest.raises(SetupError, match="not a Mastermind database"):
        bring_up_to_date(empty_database)
    assert snapshot(empty_database) == before


def test_postgres_with_an_extension_or_another_encoding(postgres):
    database = postgres.new_database()
    sql(database, "CREATE EXTENSION pg_stat_statements")
    bring_up_to_date(database)
    with serving(postgres.new_database("ENCODING SQL_ASCII TEMPLATE template0")) as api:
        assert api.get(join(api, challenge(api)[0], player="🎯")).json()["player"] == "🎯"
    with pytest.raises(SetupError, match="create it as UTF8"):
        bring_up_to_date(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))


def test_a_newer_release_s_database_is_left_untouched(database):
    sql(database, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    before = snapshot(database)
    with pytest.raises(SetupError, match="newer release"):
        bring_up_to_date(database)
    assert snapshot(database) == before


@pytest.mark.parametrize("content", [b"x", b"shopping list\n" * 100])
def test_a_file_that_is_no_database_is_left_untouched(tmp_path, content):
    (file := tmp_path / "notes").write_bytes(content)
    with pytest.raises(SetupError, match="not a Mastermind database"):
        bring_up_to_date(file)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {file: content}


def test_a_path_or_a_url_names_the_same_file(tmp_path):
    file = tmp_path / "50% of Zoë's games.db"
    with serving(str(file)) as api:
        game = start(api, "AAAA")
    with serving(f"sqlite:///{tmp_path}/50%25 of Zoë's games.db") as api:
        assert created(guess(api, game, "AABN"))["turn"] == 2
