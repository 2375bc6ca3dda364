"""Long games: their replies are whole, and no single read of them is long."""

from functools import partial

import httpx
import pytest

from mastermind.service import histories
from mastermind.service.games import Move, play, play_all, remove
from mastermind.service.histories import PAGE_TURNS
from mastermind.storage.connections.database import Database
from mastermind.storage.records import games
from tests.calls import id_of, start

LETTERS = ["AAAA", "BBBB", "ABAB"]


def game_of(api, turns):
    """The path of a game with this many turns, and its guesses."""
    game, guesses = start(api), [LETTERS[turn % 3] for turn in range(turns)]
    moves = [Move(id_of(game), guess, None, None, api.clock()) for guess in guesses]
    database = Database(api.database)
    with database.explained():
        database.write(partial(play_all, moves=moves))
    return game, guesses


@pytest.fixture
def turns_read(monkeypatch):
    """The number of turns in each read of them."""
    counts, load_turns = [], games.load_turns

    def counting(*arguments, **options):
        turns = load_turns(*arguments, **options)
        counts.append(len(turns))
        return turns

    monkeypatch.setattr(games, "load_turns", counting)
    return counts


@pytest.mark.parametrize("turns", [PAGE_TURNS, PAGE_TURNS + 1, 3 * PAGE_TURNS])
def test_a_history_is_whole_and_read_in_pages(api, turns_read, turns):
    game, guesses = game_of(api, turns)
    reply = api.get(game)
    history = reply.json()["guesses"]
    assert [(turn["turn"], turn["guess"]) for turn in history] == list(enumerate(guesses, 1))
    assert reply.text.endswith("}\n")
    assert reply.headers["Content-Type"] == "application/json"
    assert api.head(game).headers["ETag"] == reply.headers["ETag"]
    for after in (0, 1, turns - 1, turns):
        later = api.get(f"{game}/guesses", params={"after": after}).json()
        assert later == {"guesses": history[after:], "status": "in_progress"}
    resigned = api.post(f"{game}/resign").json()
    assert (resigned["guesses"], resigned["pattern"]) == (history, "AABN")
    assert max(turns_read) == PAGE_TURNS


def test_the_coach_gets_the_last_turn_of_a_long_game(sqlite_api, turns_read):
    game, _ = game_of(sqlite_api, 2 * PAGE_TURNS)
    before = sqlite_api.get(f"{game}/remaining").json()["count"]
    sqlite_api.post(f"{game}/guesses", json={"guess": "CDEF"})
    assert sqlite_api.get(f"{game}/remaining").json()["count"] < before
    assert max(turns_read) == PAGE_TURNS


@pytest.mark.parametrize("meanwhile", ["guess", "delete"])
def test_a_game_that_changes_while_it_is_sent(api, monkeypatch, meanwhile):
    game, guesses = game_of(api, PAGE_TURNS + 1)
    pages = histories.pages

    async def after_a_change(service, loaded, after):
        if meanwhile == "guess":
            await play(service, loaded.id, "AABN")
        else:
            await remove(service, loaded.id)
        async for page in pages(service, loaded, after):
            yield page

    monkeypatch.setattr(histories, "pages", after_a_change)
    if meanwhile == "guess":
        shown = api.get(game).json()
        assert (len(shown["guesses"]), shown["status"]) == (len(guesses), "in_progress")
    else:
        with pytest.raises(httpx.RemoteProtocolError):  # and not a history with a hole
            api.get(game)


def test_a_304_reads_no_turns(api, turns_read):
    game, _ = game_of(api, 3)
    known = {"If-None-Match": api.get(game).headers["ETag"]}
    assert api.get(game, headers=known).status_code == 304
    assert turns_read == [3]  # by the first request
