"""What one address can do to another's guesses and hints, and to the worker's memory."""

import json
import os
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.service import call_loads as loads
from benchmarks.service.bad_clients import (
    Habit,
    any_of,
    bad_client,
    creates_and_deletes,
    floods,
    hangs_up,
    registers_and_erases,
    repeats,
    stalls,
)
from benchmarks.service.client import Client, bearer, player_key, request
from benchmarks.service.load import GUESS, verdict
from benchmarks.service.stage import Ours, Stage, guess_paths, move
from mastermind.service.games import play_all
from tests.calls import id_of, page_file
from tests.races import Race
from tests.servers import Service

PLAYER = {"X-Forwarded-For": "192.0.2.2"}
QUIET_SECONDS, LOADED_SECONDS = 0.7, 4
CLASSIC = {"number_of_letters": 6, "pattern_length": 4}
LARGEST = {"number_of_letters": 15, "pattern_length": 100}
FULL_MATCH = LARGEST | {
    "max_guesses": 200,
    "show_replies": True,
    "players": [f"Player {number}" for number in range(200)],
}
HEALTH = b"GET /health HTTP/1.1\r\nHost: bench\r\n"


class Row(NamedTuple):
    quiet_ms: float
    loaded_ms: float
    longest_ms: float
    peak_megabytes: float


class Player:
    """The good client, on an address of its own."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, 60)

    def close(self) -> None:
        self.connection.close()

    def seconds_for(self, path: str, body: str) -> float:
        began = time.perf_counter()
        self.connection.request("POST", path, body.encode(), PLAYER)
        reply = self.connection.getresponse()
        content = reply.read()
        if reply.status not in (200, 201):
            raise SystemExit(f"The run failed: the good client got {content!r}.")
        return time.perf_counter() - began

    def times_ms(self, path: str, body: str, seconds: float) -> list[float]:
        """The pauses are random, so that the requests meet the load at any moment."""
        times, end = [], time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(random.uniform(0.01, 0.05))
            times.append(1000 * self.seconds_for(path, body))
        return times


def long_game(ours: Ours) -> str:
    """Return the path of a game of 10,000 guesses at length 100."""
    game = ours.service.api.post("/games", json=LARGEST).json()
    guesses = ("".join(random.choices(game["letters"], k=100)) for _ in range(10_000))
    ours.database.write(partial(play_all, moves=[move(game["id"], guess) for guess in guesses]))
    return f"/games/{game['id']}"


def full_match(ours: Ours) -> tuple[str, str]:
    """Return the path of an ended match whose 200 seats show 20 replies, and its owner's header."""
    race = Race(ours.service.api, **FULL_MATCH)
    moves = [move(id_of(race.play(player)), "A" * 100) for player in FULL_MATCH["players"]]
    ours.database.write(partial(play_all, moves=moves * 20))
    race.end()
    return race.path, f"Authorization: {race.owner['Authorization']}\r\n"


def full_contests(api: Client) -> dict[str, Habit]:
    """The loads on a league of 200 members, and on a challenge with 2,000 names."""
    (league,) = api.make([request("POST", "/leagues", CLASSIC)])
    people = api.make(request("POST", "/players", {"name": name}) for name in FULL_MATCH["players"])
    api.make(loads.as_players(f"/leagues/{league['id']}/games", people))
    (made,) = loads.challenges(api, 1)
    path, owner = f"/challenges/{made['id']}", bearer(made["owner_key"])
    joins = (request("POST", f"{path}/games", {"player": f"Player {n}"}) for n in range(2000))
    loads.play(api, api.make(joins), lambda: "FACE")
    record, key = loads.saved_record(700), player_key(people[0]["player_key"])
    return {
        "reads a league of 200": repeats(request("GET", f"/leagues/{league['id']}"), 200),
        "reads results of 2,000 names": repeats(request("GET", f"{path}/results"), 200),
        "removes one of them": repeats(request("POST", f"{path}/withdraw", loads.ZOE, owner), 200),
        "imports 700 games": repeats(request("POST", "/me/statistics/import", record, key), 200),
    }


def habits(ours: Ours) -> dict[str, Habit]:
    api, game, (short_game,) = ours.service.api, long_game(ours), ours.fill(1)
    api.post(f"{game}/resign").raise_for_status()
    etag = f"If-None-Match: {api.get(game).headers['ETag']}\r\n"
    match, owner = full_match(ours)
    unknown_fields = {f"f{number}": 1 for number in range(6000)}
    unknown_names = "&".join(f"n{number}" for number in range(10_000))
    script = "/static-offline-docs/swagger-ui-bundle.js"
    chunked = b"POST /games HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
    post = partial(request, "POST")
    return {
        "guesses as fast as it can": any_of(
            [repeats(post(path, GUESS), 201) for path in guess_paths(ours.fill(1000))]
        ),
        "creates and deletes games": creates_and_deletes(post("/games", CLASSIC)),
        "reads a game of 10,000 guesses": repeats(request("GET", game), 200),
        "polls it with its ETag": repeats(request("GET", game, headers=etag), 304),
        "resigns it": repeats(post(f"{game}/resign"), 200),
        "asks the coach about it": repeats(request("GET", f"{game}/remaining"), 200),
        "asks for it, and never reads": stalls(request("GET", f"{game}/guesses") * 20),
        "reads the standings of 200 seats": repeats(request("GET", match), 200),
        "exports that match": repeats(request("GET", f"{match}/games"), 200),
        "ends it again and again": repeats(post(f"{match}/end", None, owner), 200),
        "creates matches of 200 players": repeats(post("/matches", FULL_MATCH), 201),
        **full_contests(Client(api.base_url.port)),
        "registers and erases players": registers_and_erases(),
        "asks for QR codes": repeats(post("/qr-codes", {"text": "a" * 500}), 200),
        "posts 32,000 bad turns": repeats(post("/hints", CLASSIC | {"guesses": [1] * 32_000}), 422),
        "posts a guess of 32,000 digits": repeats(
            post(f"/games/{short_game}/guesses", {"guess": [1] * 32_000}), 422
        ),
        "asks the coach about that guess": repeats(
            post("/hints", CLASSIC | {"guesses": [{"guess": [1] * 32_000 + [11]}]}), 422
        ),
        "posts 6,000 unknown fields": repeats(post("/games", unknown_fields), 422),
        "sends 10,000 query names": repeats(post(f"/games?{unknown_names}"), 422),
        "sends 1,990 headers": repeats(request("GET", "/health", headers="a: b\r\n" * 1990), 200),
        "sends a body in 2,000 chunks": repeats(chunked + b"1\r\n \r\n" * 2000 + b"0\r\n\r\n", 422),
        "sends endless headers": floods(b"a: b\r\n" * 10_000, start=HEALTH),
        "sends an endless path": floods(b"a" * 60_000, start=b"GET /"),
        "sends endless chunks of a byte": floods(b"1\r\n \r\n" * 10_000, start=chunked),
        "pipelines GET /health": floods((HEALTH + b"\r\n") * 2000),
        "pipelines 1,990 headers": floods((HEALTH + b"a:b\r\n" * 1990 + b"\r\n") * 20),
        "sends no HTTP, and connects again": floods(b"?"),
        "stops halfway": stalls(post("/games", CLASSIC)[:-5]),
        "fetches a small file": repeats(request("GET", page_file("main.js")), 200),
        "fetches a script of 1.5 MB": repeats(request("GET", script), 200),
        "fetches /openapi.json": repeats(request("GET", "/openapi.json"), 200),
        "asks for it, and hangs up": hangs_up(request("GET", "/openapi.json")),
    }


@contextmanager
def memory_samples(service: Service) -> Iterator[list[float]]:
    """Yield a list that gains the worker's resident megabytes every 20 ms."""
    samples, done, worker = [], threading.Event(), psutil.Process(service.process.pid)

    def sample() -> None:
        while not done.wait(0.02):
            samples.append(worker.memory_info().rss / 2**20)

    sampling = threading.Thread(target=sample)
    sampling.start()
    try:
        yield samples
    finally:
        done.set()
        sampling.join()


def measure(location: str, habit: Habit, ask: Callable[[Player, float], list[float]]) -> Row:
    """Each load is measured against a newly started server, and begins with a whole allowance."""
    with Service(location) as service, closing(Player(port := service.api.base_url.port)) as player:
        ask(player, 0.01)  # to warm up
        quiet = ask(player, QUIET_SECONDS)
        with bad_client(habit, port):
            with memory_samples(service) as megabytes:
                loaded = ask(player, LOADED_SECONDS)
            service.kill()
    return Row(median(quiet), median(loaded), max(loaded), max(megabytes))


def show(name: str, row: Row) -> Row:
    print(
        f"  {name:<44}{row.quiet_ms:>7.1f} ms{row.loaded_ms:>9.1f} ms"
        f"{row.loaded_ms / row.quiet_ms:>8.1f}{row.longest_ms:>7.0f} ms"
        f"{row.peak_megabytes:>7.0f} MB",
        flush=True,
    )
    return row


def heading(what: str) -> None:
    print(f"  {what:<44}{'quiet':>10}{'beside it':>12}{'ratio':>8}{'longest':>10}{'peak':>10}")


def guesses_beside_bad_clients(stage: Stage) -> list[Row]:
    location = str(stage.new_file())
    ours = Ours(stage, location)
    path = f"/games/{ours.fill(1)[0]}/guesses"
    heading("a guess, while another address")
    return [
        show(name, measure(location, habit, lambda player, s: player.times_ms(path, GUESS, s)))
        for name, habit in habits(ours).items()
        if os.environ.get("LOADS", "") in name
    ]


def hints_beside_reviews(stage: Stage) -> tuple[list[Row], float]:
    """Also return how many milliseconds one of those reviews takes by itself."""
    location = str(stage.new_file())
    ours = Ours(stage, location)
    (game_id,) = ours.fill(1, ("AAAA", "BBBB", "ABAB", "CDDC", "EEEF", "FACE"))
    review = request("GET", f"/games/{game_id}/review")
    with closing(Player(ours.service.api.base_url.port)) as player:
        game = ours.service.api.get(f"/games/{game_id}").text
        player.seconds_for("/reviews", game)
        review_ms = median(player.times_ms("/reviews", game, 1))

    def ask(player: Player, seconds: float) -> list[float]:
        return player.times_ms("/hints", json.dumps(CLASSIC), seconds)

    heading("a hint, while another address")
    ways = {
        f"asks for reviews of {review_ms:.0f} ms": repeats(review, 200),
        "asks for them, and hangs up": hangs_up(review),
    }
    return [show(name, measure(location, habit, ask)) for name, habit in ways.items()], review_ms


def neighbours(stage: Stage) -> None:
    """`LOADS=headers` runs only those of the loads beside a guess whose names have that text."""
    guesses = guesses_beside_bad_clients(stage)
    hints, review_ms = hints_beside_reviews(stage)
    slowdown = max(row.loaded_ms / row.quiet_ms for row in guesses)
    waited_ms = max(row.loaded_ms - row.quiet_ms for row in hints)
    verdict("the worst row's guess over a quiet one", slowdown, most=3)
    verdict("a guess's longest wait, in ms", max(row.longest_ms for row in guesses), most=500)
    verdict("reviews that a hint waited for", waited_ms / review_ms, most=1)
    verdict("peak megabytes", max(row.peak_megabytes for row in guesses + hints), most=150)
