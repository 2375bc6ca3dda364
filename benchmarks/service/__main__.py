"""`make bench`, or `make bench ONLY="speed growth"`. Every figure is a ratio within one run."""

import platform
import random
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from tqdm import tqdm

from benchmarks.service.load import Load, Round, compare, middle, ratio
from benchmarks.service.plot import plot
from benchmarks.service.stage import PATTERN, Ours, Stage, new_game
from mastermind.domain.challenge import Challenge
from mastermind.service.games import Move, play_all
from mastermind.storage import challenges
from tests.postgres import Postgres, find_binaries
from tests.servers import ROOT

GAMES = 1000
FIVE_TURNS = ("AABB", "ABCD", "CCDE", "EEFF", "FABC")


def verdict(what: str, figure: float, least: float = 0, most: float | None = None) -> None:
    met = figure >= least and (most is None or figure <= most)
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"  {'met   ' if met else 'MISSED'} {what}: {figure:.2f} (target: {target})")


def speed(stage: Stage) -> None:
    ours, other = Ours(stage), Ours(stage)
    ids, tutorial = ours.fill(GAMES), stage.tutorial(GAMES)
    loads = {
        "floor": stage.floor(),
        "baseline": tutorial,
        "guess": ours.guesses(ids),
        "guess with a key": ours.guesses(ids, keyed=True),
        "create a game": other.new_games(),
        "read a game": other.reads([f"/games/{id}" for id in other.fill(GAMES, FIVE_TURNS)]),
    }
    if find_binaries():
        remote = Ours(stage, stage.enter_context(Postgres(durable=True)).new_database())
        loads["guess on PostgreSQL"] = remote.guesses(remote.fill(GAMES))
    results = compare(loads)
    shares = {name: ratio("rate", rounds, results["floor"]) for name, rounds in results.items()}
    print("  of the floor:", ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))
    plot(shares, ROOT / "build/speed.svg")
    guess = results["guess"]
    verdict("share of the floor", shares["guess"], least=0.5)
    verdict("times the baseline", ratio("rate", guess, results["baseline"]), least=10)
    verdict("p99 over median", middle(guess).p99_ms / middle(guess).median_ms, most=3)

    lone = compare(
        {
            "lone client, baseline": replace(tutorial, connections=1),
            "lone client, guess": ours.guesses(ids, connections=1),
        }
    )
    theirs, mine = lone.values()
    verdict("a lone guess over the baseline's", ratio("median_ms", mine, theirs), most=1)


def long_game(stage: Stage) -> None:
    """One request at a time, since each is for one particular turn of a game."""
    ours = Ours(stage)
    ids = {5: ours.fill(200), 5000: ours.fill(200)}
    for turn, games in ids.items():
        for id in tqdm(games, leave=False):
            ours.database.write(partial(play_all, moves=[Move(id, "AABB", None)] * (turn - 1)))
    times: dict[int, list[float]] = {turn: [] for turn in ids}
    for pair in zip(*ids.values(), strict=True):
        for turn, id in random.sample(list(zip(ids, pair, strict=True)), 2):
            began = time.perf_counter()
            reply = ours.service.api.post(f"/games/{id}/guesses", json={"guess": "AABB"})
            times[turn].append(time.perf_counter() - began)
            assert reply.json()["turn"] == turn
    verdict("guess 5,000 over guess 5", median(times[5000]) / median(times[5]), most=1.2)


def growth(stage: Stage) -> None:
    small, large = Ours(stage), Ours(stage)
    print("  storing a million games with three guesses each")
    few, many = small.fill(GAMES, FIVE_TURNS[:3]), large.fill(1_000_000, FIVE_TURNS[:3])
    for connections in (64, 1):
        print(f"  at {connections} connections")
        base, *others = compare(
            {
                "a thousand games": small.guesses(few, connections=connections),
                "a million, the newest thousand": large.guesses(
                    many[-GAMES:], connections=connections
                ),
                "a million, any of them": large.guesses(
                    random.sample(many, 200_000), connections=connections
                ),
            }
        ).items()
        for name, result in others:
            verdict(f"cost in {name}", ratio("rate", base[1], result), most=1.3)


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def memory(stage: Stage) -> None:
    ours = Ours(stage)
    ids = ours.fill(20 * GAMES)
    reads = ours.reads([f"/games/{id}" for id in ours.fill(GAMES, FIVE_TURNS)])
    loads, requests, sizes = [ours.guesses(ids, keyed=True), ours.new_games(), reads], 0, []
    while requests < 1_000_000:
        requests += sum(load.run(5).replies for load in loads)
        sizes.append(resident_megabytes(ours.service.process.pid))
        print(f"  after {requests:>9,} requests: {sizes[-1]:.1f} MB")
    verdict("resident megabytes", max(sizes), most=150)


def results(stage: Stage) -> None:
    ours, loads = Ours(stage), {}
    for size in (100, 100_000):
        challenge, _ = Challenge.with_owner_key(new_game().puzzle, time.time())
        ours.database.write(partial(challenges.add, challenge=challenge))
        ours.fill(size, ("AABB", PATTERN), partial(challenge.start_game, "Zoë", time.time()))
        path = f"/challenges/{challenge.id}/results"
        assert ours.service.api.get(path).json()["solved"] == size
        loads[f"results of {size:,} games"] = ours.reads([path])
    few, many = compare(loads).values()
    verdict("cost at 100,000 games over 100", ratio("rate", few, many), most=3)


class WithHints:
    """A load, while four clients ask for hints on 15 x 100 without a pause."""

    def __init__(self, ours: Ours, load: Load) -> None:
        self.api, self.load = ours.service.api, load
        game = self.api.post("/games", json={"number_of_letters": 15, "pattern_length": 100}).json()
        self.path = f"/games/{game['id']}"
        for _ in range(80):
            guess = "".join(random.choices(game["letters"], k=100))
            self.api.post(f"{self.path}/guesses", json={"guess": guess}).raise_for_status()
        self.hints = 0

    def ask_until(self, done: threading.Event) -> None:
        while not done.is_set():
            self.api.get(f"{self.path}/hint").raise_for_status()
            self.hints += 1

    def run(self, seconds: int) -> Round:
        done = threading.Event()
        with ThreadPoolExecutor(4) as pool:
            askers = [pool.submit(self.ask_until, done) for _ in range(4)]
            try:
                return self.load.run(seconds)
            finally:
                done.set()
                for asker in askers:
                    asker.result()


def hints(stage: Stage) -> None:
    ours = Ours(stage)
    ids = ours.fill(GAMES)
    for connections in (64, 1):
        load = ours.guesses(ids, connections=connections)
        busy = WithHints(ours, load)
        quiet, loud = compare({f"{connections} connections": load, "beside hints": busy}).values()
        verdict(f"p99 beside {busy.hints} hints over quiet", ratio("p99_ms", loud, quiet), most=3)


PARTS = {part.__name__: part for part in (speed, long_game, growth, memory, results, hints)}

if __name__ == "__main__":
    if not shutil.which("wrk"):
        sys.exit("The benchmark needs wrk; on Debian, apt-get install wrk.")
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}; choose from {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()} on {platform.platform()}")
    for name in sys.argv[1:] or PARTS:
        print(name, flush=True)
        with Stage() as stage:
            PARTS[name](stage)
