"""Requests made in one turn of the event loop share a batch, so these tests choose who shares."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import event, exc, text

from mastermind.domain.board import Board
from mastermind.domain.game import Puzzle
from mastermind.domain.refusals import GameNotFound, GameOver, KeyReused, Unavailable, WrongLength
from mastermind.service import games
from mastermind.service.games import Move
from mastermind.storage import writer
from mastermind.storage.database import Database
from mastermind.storage.schema import migrate
from mastermind.storage.store import Store
from tests.calls import another_program, sql

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def store_with_games(location, count):
    database = Database(location)
    migrate(database)
    store = Store(database)
    store.engine = database.writers
    try:
        puzzle = Puzzle.make(Board(6, 4), pattern="FACE")
        yield store, [(await games.start(store, puzzle)).id for _ in range(count)]
    finally:
        await store.close()


def together(store, moves):
    return asyncio.gather(*(games.play(store, move) for move in moves), return_exceptions=True)


async def test_a_batch_shares_four_statements_and_one_commit(database):
    async with store_with_games(database, 30) as (store, ids):
        seen = []
        event.listen(store.engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
        event.listen(store.engine, "commit", lambda _: seen.append("COMMIT"))
        outcomes = await together(store, [Move(id, "AAAA", "key") for id in ids])
    assert [outcome.turn.turn for outcome in outcomes] == [1] * 30
    verbs = [statement.split()[0] for statement in seen if statement != "BEGIN IMMEDIATE"]
    assert verbs == ["SELECT", "SELECT", "INSERT", "UPDATE", "COMMIT"]


async def test_a_move_sees_those_before_it_in_its_batch(database):
    async with store_with_games(database, 1) as (store, [id]):
        first, short, again, reused, unknown, won, late, once_more = await together(
            store,
            [
                Move(id, "AAAA", "one"),
                Move(id, "AAA", "two"),
                Move(id, "AAAA", "one"),
                Move(id, "BBBB", "one"),
                Move("none", "AAAA", None),
                Move(id, "FACE", "two"),
                Move(id, "AAAA", None),
                Move(id, "AAAA", "one"),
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
    async with store_with_games(database, 3) as (store, ids):
        sql(database, "INSERT INTO guesses VALUES (2, 1, 'BBBB', 0, 0, NULL)")  # in its way
        first, failed, third = await together(store, [Move(id, "AAAA", None) for id in ids])
    assert isinstance(failed, exc.IntegrityError)
    assert (first.turn.turn, third.turn.turn) == (1, 1)
    assert sql(database, "SELECT turns FROM games ORDER BY number") == [(1,), (0,), (1,)]


async def test_one_locked_row_does_not_fail_the_others(postgres):
    database = postgres.new_database()
    async with store_with_games(database, 2) as (store, [held, free]):
        with another_program(database) as program:
            program.execute(text("SELECT * FROM games WHERE id = :id FOR UPDATE"), {"id": held})
            waiting = together(store, [Move(held, "AAAA", None)] * 100)
            removing = asyncio.ensure_future(games.remove(store, held))
            [outcome] = await together(store, [Move(free, "AAAA", None)])
            assert (outcome.turn.turn, waiting.done()) == (1, False)
            with pytest.raises(Unavailable):
                await removing
            assert all(isinstance(outcome, Unavailable) for outcome in await waiting)
        assert (await games.play(store, Move(held, "AAAA", None))).turn.turn == 1


async def test_a_cancelled_request_harms_no_one(database):
    async with store_with_games(database, 2) as (store, ids):
        gone, stays = (
            asyncio.ensure_future(games.play(store, Move(id, "AAAA", None))) for id in ids
        )
        await asyncio.sleep(0)
        gone.cancel()
        assert (await stays).turn.turn == 1


async def test_the_queue_is_bounded_and_closing_drains_it(database):
    async with store_with_games(database, 1) as (store, [id]):
        pending = together(store, [Move(id, "AAAA", None)] * (writer.QUEUE_LIMIT + 5))
        await asyncio.sleep(0)
    outcomes = await pending
    assert [outcome.turn.turn for outcome in outcomes[:-5]] == list(
        range(1, writer.QUEUE_LIMIT + 1)
    )
    assert [type(outcome) for outcome in outcomes[-5:]] == [Unavailable] * 5
    assert sql(database, "SELECT count(*) FROM guesses") == [(writer.QUEUE_LIMIT,)]
