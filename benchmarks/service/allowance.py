"""What the default rate limit lets one address do: fill the disk, or run a class of 60."""

import asyncio
import json
import random
import time
import uuid
from collections import Counter
from collections.abc import Callable

import psycopg
import uvloop

from benchmarks.service import call_loads as loads
from benchmarks.service.client import Client, bearer, exchange, forwarded, get, player_key, post
from benchmarks.service.load import verdict
from benchmarks.service.stage import Ours, Stage
from mastermind.settings import PERIODS, Settings
from mastermind.web.responses.page_files import load_page
from tests.calls import page_file
from tests.postgres import Postgres, find_binaries

ALLOWANCE = 6000  # for a day, so that it hardly refills while it is measured
LIMIT = {"MASTERMIND_RATE_LIMIT": f"{ALLOWANCE}/day"}
MANY = 600
LARGEST = {"letters": "A-O", "pattern_length": 100, "max_guesses": 200}
PUPILS, PAGE_LOADS = 60, 5


def name(number: int, size: int) -> str:
    """A name of its own that takes this many bytes, of which the most is 160."""
    return chr(0x20000 + number) * (size // 4)


def idempotency_key(length: int) -> str:
    return f"Idempotency-Key: {''.join(uuid.uuid4().hex for _ in range(8))[:length]}\r\n"


def guesses(api: Client, made: loads.Made, guess: str, key_length: int) -> None:
    api.make(
        post(f"/games/{game['id']}/guesses", {"guess": guess}, idempotency_key(key_length))
        for game in made
    )


def long_games(api: Client, settings: dict[str, object], guess: str, key_length: int) -> None:
    guesses(api, api.make([post("/games", settings)] * 20) * 75, guess, key_length)


def joins(api: Client, length: int, as_player: bool) -> None:
    """Join challenges under a name, and solve them, which adds a line to each scoreboard."""
    settings = LARGEST | {"pattern_length": length, "pattern": "A" * length}
    made = api.make([post("/challenges", settings)] * 25)
    people = api.make(post("/players", {"name": name(n, 160)}) for n in range(24 * as_player))
    keys = [player_key(one["player_key"]) for one in people] or [""] * 24
    body = None if as_player else {"player": name(0, 36)}
    joined = api.make(post(f"/challenges/{c['id']}/games", body, key) for c in made for key in keys)
    guesses(api, joined, "A" * length, 70 if length == 4 else 224)


def own_games(api: Client, length: int) -> None:
    """Each is on a board of its own, so it adds a row to the player's statistics too."""
    key = player_key(loads.players(api, 1)[0]["player_key"])
    boards = (
        "A" + "".join(random.sample("BCDEFGHIJKLMNOPQRSTUVWXYZ", 14)) for _ in range(3 * MANY)
    )
    made = api.make(
        post(
            "/games",
            {"letters": letters, "pattern_length": length, "max_guesses": 1},
            key + idempotency_key(32),
        )
        for letters in boards
    )
    guesses(api, made, "A" * length, 70 if length == 4 else 1)


def records(api: Client) -> None:
    def board() -> str:
        return f"{random.randint(2, 15)} letters, length {random.randint(1, 100)}"

    made = loads.players(api, 10)
    api.make(
        loads.on_each("POST /me/statistics/import", made, lambda: loads.saved_record(400, board))
    )
    api.make(loads.on_each("GET /me/statistics", made))


def seats(api: Client) -> None:
    made = loads.named(loads.matches(api, 20, LARGEST | {"seats": 200}), MANY)
    api.make(post(f"/matches/{m['id']}/entrants", {"player": name(k, 72)}) for k, m in made)


def rounds(api: Client) -> None:
    """A player takes and resigns round after round, under a long name."""
    key = player_key(loads.players(api, 1, name(0, 160))[0]["player_key"])
    made = loads.matches(api, 30, LARGEST | {"rounds": 20})
    api.make(post(f"/matches/{match['id']}/entrants", None, key) for match in made)
    for _ in range(20):
        taken = api.make(post(f"/matches/{match['id']}/games", None, key) for match in made)
        api.make(post(f"/games/{game['id']}/resign") for game in taken)


def roster(size: int) -> dict[str, object]:
    return LARGEST | {"players": [name(number, size) for number in range(200)]}


def rematches(api: Client) -> None:
    (match,) = loads.matches(api, 1, roster(160))
    for _ in range(10):
        (again,) = api.make(loads.on_each("POST /matches/{id}/rematch", loads.ended(api, [match])))
        match |= {"id": again["id"]}


def league_games(api: Client) -> None:
    made = api.make([post("/leagues", LARGEST)] * 25)
    people = api.make(post("/players", {"name": name(n, 160)}) for n in range(24))
    joining = [{"id": league["id"]} | one for league in made for one in people]
    taken = api.make(loads.as_players("/leagues/{id}/games", joining))
    api.make(post(f"/games/{game['id']}/resign") for game in taken)


def many(path: str, body: object, n: int = 2 * MANY) -> Callable[[Client], object]:
    return lambda api: api.make([post(path, body)] * n)


# Each is the largest of its kind, or the most that still counts as one request or two.
WAYS_TO_STORE: dict[str, Callable[[Client], object]] = {
    "games of 15 x 100": many("/games", LARGEST),
    "guesses with keys of 70": lambda api: long_games(api, loads.KNOWN, "AABB", 70),
    "guesses of 100, keys of 224": lambda api: long_games(api, LARGEST, "A" * 100, 224),
    "challenges": many("/challenges", LARGEST),
    "named games in them, length 4": lambda api: joins(api, 4, as_player=False),
    "named games in them, length 100": lambda api: joins(api, 100, as_player=False),
    "players' games in them, length 4": lambda api: joins(api, 4, as_player=True),
    "players' games in them, length 100": lambda api: joins(api, 100, as_player=True),
    "open matches": many("/matches", LARGEST),
    "seats, with long names": seats,
    "a player's rounds": rounds,
    "rosters of 200 short names": many("/matches", roster(4), 15),
    "rosters of 200 long names": many("/matches", roster(160), 10),
    "rematches of those": rematches,
    "players, with long names": many("/players", {"name": name(0, 72)}),
    "a player's games, length 4": lambda api: own_games(api, 4),
    "a player's games, length 100": lambda api: own_games(api, 100),
    "imported records": records,
    "leagues": many("/leagues", LARGEST | {"name": name(0, 72)}),
    "games in them": league_games,
}


def stored_bytes(ours: Ours) -> int:
    """On PostgreSQL, this leaves out the old versions of rows, whose space autovacuum reuses."""
    with ours.database.readers.connect() as connection:
        if ours.database.file:
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return connection.exec_driver_sql(size).scalar()
    with psycopg.connect(ours.location, autocommit=True) as connection:
        tables = [name for (name,) in connection.execute("SELECT relname FROM pg_stat_user_tables")]
        connection.execute(f"VACUUM FULL {', '.join(tables)}")
        size = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
        return connection.execute(size).fetchone()[0]


def megabytes_an_hour(ours: Ours, way: Callable[[Client], object], address: str) -> float:
    """Measure the bytes stored for each request charged, and scale that to the default limit."""
    api, before = Client(ours.service.api.base_url.port, address), stored_bytes(ours)
    way(api)
    # What is left of the allowance shows what was charged.
    rest, _ = uvloop.run(exchange(api.port, [forwarded(get("/nothing"), address)] * ALLOWANCE))
    charged = ALLOWANCE - sum(response.status != 429 for response in rest)
    requests, period = Settings.model_construct().rate_limit
    in_an_hour = requests + requests * PERIODS["hour"] / PERIODS[period]
    return (stored_bytes(ours) - before) / charged * in_an_hour / 1e6


def storing(stage: Stage) -> None:
    servers = {"SQLite": Ours(stage, **LIMIT)}
    if find_binaries():
        servers["PostgreSQL"] = Ours(stage, stage.enter_context(Postgres()).new_database(), **LIMIT)
    print(f"  {'MB in an hour, by':<36}" + "".join(f"{kind:>12}" for kind in servers))
    most = 0.0
    for number, (what, way) in enumerate(WAYS_TO_STORE.items(), 1):
        row = [megabytes_an_hour(ours, way, f"192.0.2.{number}") for ours in servers.values()]
        print(f"  {what:<36}" + "".join(f"{size:>12.0f}" for size in row), flush=True)
        most = max(most, *row)
    verdict("megabytes that one client can store in an hour", most, most=200)


def pupils(stage: Stage) -> None:
    """Each pupil fetches every file of the page each time, as a browser without a cache would."""
    api = Client(Ours(stage).service.api.base_url.port)
    (match,) = loads.matches(api, 1, loads.RACE | {"seats": PUPILS, "show_replies": True})
    path, statuses, load_seconds = f"/matches/{match['id']}", Counter(), []
    files = ["/", *map(page_file, load_page().files)]
    page = [get(file, "Accept-Encoding: gzip\r\n") for file in files]
    visit = [*page, get("/daily"), get(path), get(path), get(f"{path}/events")]

    async def send(*requests: bytes, connections: int = 1) -> bytes:
        from_school = [forwarded(data, "192.0.2.1") for data in requests]
        responses, _ = await exchange(api.port, from_school, connections)
        statuses.update(response.status for response in responses)
        return responses[-1].body

    async def pupil(number: int) -> None:
        seat = json.loads(await send(post(f"{path}/entrants", {"player": f"Pupil {number}"})))
        game = json.loads(await send(post(f"{path}/games", None, bearer(seat["entrant_key"]))))
        # The guesses come first, so that the standings are at their largest.
        await send(*[post(f"/games/{game['id']}/guesses", {"guess": "AABB"})] * 9)
        for _ in range(PAGE_LOADS):
            began = time.perf_counter()
            await send(*visit, get(f"/games/{game['id']}"), connections=6)
            load_seconds.append(time.perf_counter() - began)

    async def lesson() -> None:
        await asyncio.gather(*map(pupil, range(PUPILS)))

    began = time.perf_counter()
    uvloop.run(lesson())
    print(
        f"  {statuses.total():,} requests in {time.perf_counter() - began:.0f} s: {dict(statuses)}"
    )
    print(f"  the slowest load of {len(page)} files, all pupils at once: {max(load_seconds):.1f} s")
    print(f"  the standings take {len(uvloop.run(send(get(path)))):,} bytes")
    verdict("responses that were 429", statuses[429], most=0)
