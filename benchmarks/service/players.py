"""What players cost: in play, and when one has very many games."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.service.load import Load, compare, ratio, verdict
from benchmarks.service.stage import PATTERN, Ours, Stage, guess_paths, new_game
from mastermind.domain.ids import new_id
from mastermind.storage.records import accounts
from tests.servers import client_for

WHOLE_GAMES = Path(__file__).with_name("whole_games.lua")
PLAYERS = 1000
FEW_GAMES, MANY_GAMES = 100, 100_000


def register(ours: Ours, games: int = 0) -> str:
    """Return the key of a new player who has solved this many games."""
    key = new_id()
    add = partial(accounts.add, key=key, name=None, time_zone="Europe/Paris", now=time.time())
    number = ours.database.write(add).number
    if games:
        ours.fill(games, ("AABB", PATTERN), lambda: new_game()._replace(account=number))
    return key


def players(stage: Stage) -> None:
    ours = Ours(stage)
    keys = [register(ours) for _ in range(PLAYERS)]
    measured = compare(
        {
            "whole games, anonymous": Load(ours.service.url, [], script=WHOLE_GAMES),
            f"whole games of {PLAYERS:,} players": Load(ours.service.url, keys, script=WHOLE_GAMES),
        }
    )
    anonymous, keyed = measured.values()
    verdict("a player's games over anonymous ones", ratio("rate", keyed, anonymous), least=0.8)


def large_player(stage: Stage) -> None:
    ours = Ours(stage)
    few, many, other = (register(ours, games) for games in (FEW_GAMES, MANY_GAMES, MANY_GAMES))
    for path in ("/me/statistics", "/me/games", "/me/games?status=lost"):
        loads = {
            f"{path}, {games:,}": ours.reads([path], connections=1, header=f"Player-Key: {key}")
            for games, key in ((FEW_GAMES, few), (MANY_GAMES, many))
        }
        small, large = compare(loads, rounds=3, seconds=1).values()
        verdict(f"{path}, many games over few", ratio("median_ms", large, small), most=2)

    (guesses,) = guess_paths(ours.fill(1))
    with client_for(ours.service.url) as api, ThreadPoolExecutor(1) as pool:
        call = partial(api.request, headers={"Player-Key": many}, timeout=600)
        for what, request in {
            "two such players are merged": partial(
                call, "POST", "/me/merge", json={"player_key": other}
            ),
            "their statistics are counted again": partial(call, "GET", "/me/statistics"),
            "the merged player is erased": partial(call, "DELETE", "/me"),
        }.items():
            began, working, waits = time.perf_counter(), pool.submit(request), []
            while not working.done():
                sent = time.perf_counter()
                api.post(guesses, json={"guess": "AABB"}).raise_for_status()
                waits.append(time.perf_counter() - sent)
                time.sleep(0.02)
            working.result().raise_for_status()
            took = time.perf_counter() - began
            print(f"  {what} in {took:.1f} s; another's median guess {median(waits) * 1000:.1f} ms")
            verdict("its longest wait in seconds", max(waits), most=0.5)
