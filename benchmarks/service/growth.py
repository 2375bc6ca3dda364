"""What must stay flat as games get longer, and as games and requests add up."""

import random
import time
from functools import partial
from statistics import median

from tqdm import tqdm

from benchmarks.service.load import compare, ratio, verdict
from benchmarks.service.stage import (
    FIVE_TURNS,
    GAMES,
    PATTERN,
    Ours,
    Stage,
    move,
    new_game,
)
from mastermind.domain.account import Caller
from mastermind.domain.challenge import Challenge
from mastermind.service.games import play_all
from mastermind.storage.records import challenges


def long_game(stage: Stage) -> None:
    """One request at a time, since each is for one particular turn of a game."""
    ours = Ours(stage)
    ids = {5: ours.fill(200), 5000: ours.fill(200)}
    for turn, games in ids.items():
        for id in tqdm(games, leave=False, disable=None):
            ours.database.write(partial(play_all, moves=[move(id, "AABB")] * (turn - 1)))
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


def memory(stage: Stage) -> None:
    ours = Ours(stage)
    ids = ours.fill(20 * GAMES)
    reads = ours.reads([f"/games/{id}" for id in ours.fill(GAMES, FIVE_TURNS)])
    loads, requests, sizes = [ours.guesses(ids, keyed=True), ours.new_games(), reads], 0, []
    while requests < 1_000_000:
        requests += sum(load.run(5).responses for load in loads)
        sizes.append(ours.resident_megabytes())
        print(f"  after {requests:>9,} requests: {sizes[-1]:.1f} MB")
    verdict("resident megabytes", max(sizes), most=150)


def results(stage: Stage) -> None:
    ours, loads = Ours(stage), {}
    for size in (100, 100_000):
        challenge, _ = Challenge.with_owner_key(new_game().secret, time.time())
        ours.database.write(partial(challenges.add, challenge=challenge))
        join = partial(challenge.start_game, "Zoë", Caller(), time.time())
        ours.fill(size, ("AABB", PATTERN), join)
        path = f"/challenges/{challenge.id}/results"
        assert ours.service.api.get(path).json()["solved"] == size
        loads[f"results of {size:,} games"] = ours.reads([path])
    few, many = compare(loads).values()
    verdict("cost at 100,000 games over 100", ratio("rate", few, many), most=3)
