"""Guesses, while the coach is kept busy."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

from benchmarks.service.load import Load, Round, compare, ratio, verdict
from benchmarks.service.stage import (
    GAMES,
    Ours,
    Stage,
)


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
