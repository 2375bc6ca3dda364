"""Matches and their streams."""

import random
import resource
import selectors
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from statistics import median, quantiles

from sqlalchemy import Connection

from benchmarks.service.load import Round, compare, ratio, verdict
from benchmarks.service.stage import GAMES, PATTERN, Ours, Stage, move
from mastermind.domain.board import Board
from mastermind.domain.entrant import Entrant, Role, Totals
from mastermind.domain.keys import hash_key
from mastermind.domain.match import Match
from mastermind.domain.match_settings import IDLE_LIMIT, MatchSettings
from mastermind.domain.rules import Rules
from mastermind.service.games import play_all
from mastermind.storage.records import entrants, games, rounds
from mastermind.storage.records import matches as stored_matches
from tests.calls import created, guess
from tests.postgres import Postgres, find_binaries
from tests.races import Race, watching
from tests.servers import MASTERMIND, ROOT

RULES = Rules(Board(6, 4), max_guesses=200)
MATCHES = 100


def store_match(connection: Connection, settings: MatchSettings) -> tuple[str, list[str]]:
    """A match in which everyone has solved each round but the last. Returns the games in play.

    With an idle limit, half of the entrants have withdrawn instead, so that it is running.
    """
    match = Match.create(settings, True, hash_key("owner"), time.time())
    seated = [Entrant.new(seat, f"Bot {seat}", "") for seat in range(1, settings.seats + 1)]
    stored_matches.add(connection, match)
    entrants.add(connection, match.id, seated)
    while settings.idle_limit_seconds and not match.progress.idle_limit_runs:
        withdrawal = match.withdrawal_of(seated.pop(), Role.ENTRANT, seated, time.time())
        rounds.withdraw(connection, match.id, withdrawal, time.time())
        match = replace(match, progress=withdrawal.progress)
    in_play = []
    for done in range(settings.rounds):
        play_all(connection, [move(id, word) for id in in_play for word in ("AABB", PATTERN)])
        ready = [one._replace(rounds_taken=done, totals=Totals(done)) for one in seated]
        taken = [match.start_round(entrant, None, time.time()) for entrant in ready]
        # The load's guess must never win.
        games.add(
            connection, [g._replace(secret=replace(g.secret, pattern=PATTERN)) for g in taken]
        )
        for game in taken:
            entrants.take_round(connection, game.round)
        in_play = [game.id for game in taken]
    return match.id, in_play


@contextmanager
def open_streams(url: str, match_ids: list[str]) -> Iterator[None]:
    """A stream for each id, all read to the end by one thread, as cheaply as it can."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files % 2**63), most_files))
    host, port = url.removeprefix("http://").split(":")
    done = threading.Event()

    def drain() -> None:
        while not done.wait(0.02):
            for key, _ in selector.select(0):
                assert key.fileobj.recv(2**16), "a stream has ended"

    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for id in match_ids:
            stream = stack.enter_context(socket.create_connection((host, int(port))))
            stream.sendall(f"GET /matches/{id}/events HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            assert stream.recv(2**16).startswith(b"HTTP/1.1 200")
            selector.register(stream, selectors.EVENT_READ)
        draining = stack.enter_context(ThreadPoolExecutor(1)).submit(drain)
        try:
            yield
        finally:
            done.set()
            draining.result()


@dataclass
class BusyMatches:
    """Guesses in 100 matches. They are new for each round, since a game ends at 200 guesses."""

    ours: Ours
    settings: MatchSettings
    streams_each: int = 0

    def run(self, seconds: int) -> Round:
        made = self.ours.database.write(
            lambda connection: [store_match(connection, self.settings) for _ in range(MATCHES)]
        )
        load = self.ours.guesses([id for _, in_play in made for id in in_play])
        with open_streams(load.url, [id for id, _ in made] * self.streams_each):
            return load.run(seconds)


def matches(stage: Stage) -> None:
    ours, other = Ours(stage), Ours(stage)
    usual = MatchSettings(RULES, seats=GAMES // MATCHES)
    idling = replace(usual, seats=2 * usual.seats, idle_limit_seconds=IDLE_LIMIT.most)
    plain, in_matches, with_idle_limit = compare(
        {
            "guesses in plain games": other.guesses(other.fill(GAMES)),
            "guesses in matches": BusyMatches(ours, usual),
            "the same, an idle limit running": BusyMatches(ours, idling),
        }
    ).values()
    verdict("in matches, of the plain rate", ratio("rate", in_matches, plain), least=0.7)
    verdict("the same, an idle limit running", ratio("rate", with_idle_limit, plain), least=0.7)

    for show_replies in (False, True):
        busy = BusyMatches(ours, MatchSettings(RULES, seats=2, show_replies=show_replies))
        unwatched, watched = compare(
            {"races, none watching": busy, "races, 1,000 streams": replace(busy, streams_each=10)}
        ).values()
        what = f"watched, of the unwatched rate, with show_replies {show_replies}"
        verdict(what, ratio("rate", watched, unwatched), least=0.7)


def delays_in_a_match(playing: Ours, watched: Ours) -> list[float]:
    """For each of 200 guesses, the seconds from its reply to the first message that shows it."""
    race = Race(playing.service.api, pattern_length=20, max_guesses=200, players=["Bot"])
    game, replied, shown = race.play("Bot"), [], []

    def play() -> None:
        for _ in range(200):
            time.sleep(random.uniform(0, 0.1))
            created(guess(race.api, game, "A" * 20))
            replied.append(time.perf_counter())

    with watching(watched.service.api, race.path) as events, ThreadPoolExecutor(1) as pool:
        player = pool.submit(play)
        while len(shown) < 200:
            if (state := next(events)) != "heartbeat":
                shown += [time.perf_counter()] * (state["standings"][0]["turns"] - len(shown))
        player.result()
    return [seen - told for seen, told in zip(shown, replied, strict=True)]


def streams(stage: Stage) -> None:
    locations = {"SQLite": str(stage.new_file())}
    if find_binaries():
        locations["PostgreSQL"] = stage.enter_context(Postgres(durable=True)).new_database()
    for kind, location in locations.items():
        workers = Ours(stage, location), Ours(stage, location)
        with ThreadPoolExecutor(5) as pool:
            played = [pool.submit(delays_in_a_match, *workers) for _ in range(5)]
        delays = [1000 * delay for match in played for delay in match.result()]
        print(f"  on {kind}, from a reply to its message: median {median(delays):.0f} ms")
        verdict("p99 of that, in milliseconds", quantiles(delays, n=100)[98], most=300)

    ours, settings = Ours(stage), MatchSettings(RULES)
    ids = ours.database.write(lambda c: [store_match(c, settings)[0] for _ in range(1000)])
    with open_streams(ours.service.url, ids * 2):
        time.sleep(5)
        verdict("resident megabytes with 2,000 idle streams", ours.resident_megabytes(), most=250)


def standings(stage: Stage) -> None:
    ours, loads = Ours(stage), {}
    for last in (1, 1000):
        settings = MatchSettings(RULES, last, seats=20, show_replies=True)
        id, in_play = ours.database.write(partial(store_match, settings=settings))
        ours.database.write(partial(play_all, moves=[move(game, "AABB") for game in in_play] * 3))
        assert ours.service.api.get(f"/matches/{id}").json()["standings"][0]["solved"] == last - 1
        loads[f"standings of 20 in round {last:,}"] = ours.reads([f"/matches/{id}"])
    early, late = compare(loads).values()
    verdict("cost in round 1,000 over round 1", ratio("rate", early, late), most=1.5)


def tournament(stage: Stage) -> None:
    service = Ours(stage).service
    roster = [f"Bot {number}" for number in range(30)]
    race = Race(service.api, max_guesses=10, rounds=100, players=roster)
    bot = [sys.executable, ROOT / "examples/bot.py", service.url, "--match", race.id, "--key"]
    began = time.perf_counter()
    bots = [subprocess.Popen([*bot, key], stdout=subprocess.DEVNULL) for key in race.keys.values()]
    assert [process.wait() for process in bots] == [0] * 30
    seconds = time.perf_counter() - began
    turns = sum(len(game["guesses"]) for game in race.check_standings())
    print(f"  30 example bots played 100 rounds, {turns:,} guesses, in {seconds:.1f} s")
    began = time.perf_counter()
    report = [*MASTERMIND, "report", race.id, "--server", service.url]
    subprocess.run(report, check=True, capture_output=True)
    verdict("seconds for the report", time.perf_counter() - began, most=60)
