"""Requests made in one turn of the event loop share a batch, so these tests choose who shares."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
from sqlalchemy import event, exc, text

from mastermind.domain.board import Board
from mastermind.domain.refusals import (
    GameNotFound,
    GameOver,
    KeyReused,
    Overloaded,
    Unavailable,
    WrongLength,
)
from mastermind.domain.rules import Rules
from mastermind.domain.secret import Secret
from mastermind.service import games
from mastermind.service.bootstrap import open_service
from mastermind.settings import Settings
from mastermind.storage import writer
from mastermind.storage.schema import REVISION
from tests.calls import another_program, sql

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def service_with_games(location, count):
    async with open_service(Settings(database=location)) as service:
        secret = Secret.make(Rules(Board(6, 4)), pattern="FACE")
        yield service, [(await games.start(service, secret)).game.id for _ in range(count)]


async def play(service, move):
    return await games.play(service, *move)


def together(service, moves):
    return asyncio.gather(*(play(service, move) for move in moves), return_exceptions=True)


async def test_a_batch_shares_four_statements_and_one_commit(postgres):
    async with service_with_games(postgres.migrated_database(), 30) as (service, ids):
        seen, engine = [], service.store.database.writers
        event.listen(engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
        event.listen(engine, "commit", lambda _: seen.append("COMMIT"))
        outcomes = await together(service, [(id, "AAAA", "key") for id in ids])
    assert [outcome.turn.turn for outcome in outcomes] == [1] * 30
    verbs = [line.split()[0] for line in seen if line != REVISION]
    assert verbs == ["SELECT", "SELECT", "INSERT", "UPDATE", "COMMIT"]


async def test_short_writes_share_a_commit_and_a_refusal_undoes_only_its_own(tmp_path, monkeypatch):
    def set_turns(connection, number):
        connection.execute(text("UPDATE games SET turns = 7 WHERE number = :n"), {"n": number})
        if number == 2:
            raise GameNotFound
        return number

    async with service_with_games(database := str(tmp_path / "games.db"), 3) as (service, _):
        for seconds, expected_commits in ((60, 1), (-1, 3)):
            monkeypatch.setattr(writer, "BATCH_SECONDS", seconds)
            service.store.writer.on_commit = (commits := []).append
            writes = [service.store.writer.write(partial(set_turns, number=n)) for n in (1, 2, 3)]
            first, refused, third = await asyncio.gather(*writes, return_exceptions=True)
            assert (first, type(refused), third) == (1, GameNotFound, 3)
            assert len(commits) == expected_commits
    assert sql(database, "SELECT turns FROM games ORDER BY number") == [(7,), (0,), (7,)]


async def test_a_move_sees_those_before_it_in_its_batch(database):
    async with service_with_games(database, 1) as (service, [id]):
        first, short, again, reused, unknown, won, late, once_more = await together(
            service,
            [
                (id, "AAAA", "one"),
                (id, "AAA", "two"),
                (id, "AAAA", "one"),
                (id, "BBBB", "one"),
                ("none", "AAAA", None),
                (id, "FACE", "two"),
                (id, "AAAA", None),
                (id, "AAAA", "one"),
            ],
        )
    assert first == again == once_more
    assert (first.status, first.pattern, won.status, won.turn.turn) == (
        "in_progress",
        None,
        "solved",
        2,
    )
    refusals = [type(refusal) for refusal in (short, reused, unknown, late)]
    assert refusals == [WrongLength, KeyReused, GameNotFound, GameOver]


async def test_one_failing_request_does_not_fail_the_others(database):
    async with service_with_games(database, 3) as (service, ids):
        sql(database, "INSERT INTO guesses VALUES (2, 1, 'BBBB', 0, 0, NULL)")  # in its way
        first, failed, third = await together(service, [(id, "AAAA", None) for id in ids])
    assert isinstance(failed, exc.IntegrityError)
    assert (first.turn.turn, third.turn.turn) == (1, 1)
    assert sql(database, "SELECT turns FROM games ORDER BY number") == [(1,), (0,), (1,)]


async def test_one_locked_row_does_not_fail_the_others(postgres):
    database = postgres.migrated_database()
    async with service_with_games(database, 2) as (service, [held, free]):
        with another_program(database) as program:
            program.execute(text("SELECT * FROM games WHERE id = :id FOR UPDATE"), {"id": held})
            waiting = together(service, [(held, "AAAA", None)] * 100)
            removing = asyncio.ensure_future(games.remove(service, held, lambda game: None))
            [outcome] = await together(service, [(free, "AAAA", None)])
            assert (outcome.turn.turn, waiting.done()) == (1, False)
            with pytest.raises(Unavailable):
                await removing
            assert all(type(outcome) is Unavailable for outcome in await waiting)
        assert (await play(service, (held, "AAAA", None))).turn.turn == 1


async def test_a_cancelled_request_harms_no_one(database):
    async with service_with_games(database, 2) as (service, ids):
        gone, stays = (asyncio.ensure_future(play(service, (id, "AAAA", None))) for id in ids)
        await asyncio.sleep(0)
        gone.cancel()
        assert (await stays).turn.turn == 1


async def test_the_queue_is_bounded_and_closing_drains_it(database):
    async with service_with_games(database, 1) as (service, [id]):
        pending = together(service, [(id, "AAAA", None)] * (writer.QUEUE_LIMIT + 5))
        await asyncio.sleep(0)
    outcomes = await pending
    assert [outcome.turn.turn for outcome in outcomes[:-5]] == list(
        range(1, writer.QUEUE_LIMIT + 1)
    )
    assert [type(outcome) for outcome in outcomes[-5:]] == [Overloaded] * 5
    assert sql(database, "SELECT count(*) FROM guesses") == [(writer.QUEUE_LIMIT,)]
