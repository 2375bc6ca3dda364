"""Short ways to call the API, and to look behind it."""

import atexit
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Barrier

from sqlalchemy import NullPool, create_engine, text

from mastermind.storage.connections.location import locate
from mastermind.web.responses.page_files import load_page

SETTINGS = {"number_of_letters": 14, "pattern_length": 4, "pattern": "AABN"}


def page_file(name):
    """The path of one of the game page's files."""
    return f"/static/{load_page().fingerprint}/{name}"


def created(reply):
    assert reply.status_code == 201, reply.text
    return reply.json()


def start(api, *guesses, **settings):
    """The path of a new game on the pattern AABN, after these guesses."""
    game = "/games/" + created(api.post("/games", json=SETTINGS | settings))["id"]
    return play(api, game, *guesses)


def play(api, game, *guesses):
    for letters in guesses:
        created(guess(api, game, letters))
    return game


def guess(api, game, letters, key=None):
    headers = {} if key is None else {"Idempotency-Key": key}
    return api.post(f"{game}/guesses", json={"guess": letters}, headers=headers)


def played(api, game):
    return [turn["guess"] for turn in api.get(game).json()["guesses"]]


def challenge(api, **settings):
    """The path of a new challenge, and the header that deletes it."""
    made = created(api.post("/challenges", json=SETTINGS | settings))
    return f"/challenges/{made['id']}", {"Authorization": f"Bearer {made['owner_key']}"}


def join(api, path, *guesses, player=None):
    game = "/games/" + created(api.post(f"{path}/games", json={"player": player}))["id"]
    return play(api, game, *guesses)


def refused(reply, status, code, field=None):
    """The sentence of a reply that must be this problem."""
    problem = reply.json()
    assert (reply.status_code, problem.get("code")) == (status, code), problem
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert (problem["type"], problem["status"]) == ("about:blank", status)
    assert problem["title"]
    assert problem["detail"].endswith((".", "?"))
    assert len(problem["detail"]) < 350
    assert ("errors" in problem) == (status == 422)
    assert ("Retry-After" in reply.headers) == (status in (429, 503))
    if field:
        assert problem["errors"][0] == {"field": field, "detail": problem["detail"]}
    return problem["detail"]


def at_once(calls):
    calls = list(calls)
    barrier = Barrier(len(calls))

    def when_all_are_ready(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(when_all_are_ready, calls))


@cache
def engine_for(database):
    """It keeps no connection open, since `copy` refuses a database that is in use."""
    place = locate(database)
    return create_engine(place.url, connect_args=place.driver_options, poolclass=NullPool)


@contextmanager
def another_program(database):
    """A connection in a transaction, which is committed at the end."""
    with engine_for(str(database)).begin() as connection:
        yield connection


def sql(database, statement, **values):
    with another_program(database) as connection:
        result = connection.execute(text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


@cache
def kept_open(postgres_url):
    """A new connection costs PostgreSQL a process, which is too much for each of many look-ups."""
    place = locate(postgres_url)
    engine = create_engine(place.url, connect_args=place.driver_options)
    atexit.register(engine.dispose)
    return engine


def stored_pattern(database, game):
    """From the database, since the API will not tell."""
    engine = kept_open(database) if is_postgres(database) else engine_for(str(database))
    with engine.connect() as connection:
        query = text("SELECT pattern FROM games WHERE id = :id")
        return connection.execute(query, {"id": id_of(game)}).scalar_one()


def is_postgres(database):
    return str(database).startswith("postgres")


@contextmanager
def locked(database):
    with another_program(database) as connection:
        lock = "LOCK games IN EXCLUSIVE MODE" if is_postgres(database) else "BEGIN IMMEDIATE"
        connection.exec_driver_sql(lock)
        yield


def id_of(path):
    return path.rpartition("/")[2]
