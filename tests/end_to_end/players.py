"""Clients that play without a pause and retry by key, and the check of what they were told."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import httpx

from mastermind import score
from tests.calls import guess, refused, start
from tests.servers import client_for, until


def check_history(api, game, acknowledged):
    """The stored game obeys the rules, and holds just the turns that were acknowledged."""
    stored = api.get(game).json()
    turns = stored["guesses"]
    assert [turn["turn"] for turn in turns] == list(range(1, len(turns) + 1))
    for turn in turns:
        numbers = turn["correct_letters"], turn["letters_in_correct_place"]
        assert numbers == score("AABN", turn["guess"])
    solves = [turn["turn"] for turn in turns if turn["guess"] == "AABN"]
    assert solves == ([len(turns)] if stored["status"] == "solved" else [])
    told = sorted((reply["turn"], reply["guess"]) for reply in acknowledged)
    assert told == [(turn["turn"], turn["guess"]) for turn in turns]
    return stored


class Players:
    def __init__(self, url):
        self.api = client_for(url)
        self.acknowledged = {start(self.api): [] for _ in range(4)}
        self.retries = 0
        self.done = threading.Event()

    def turns(self):
        return sum(map(len, self.acknowledged.values()))

    def play_on(self, turns):
        goal = self.turns() + turns
        until(lambda: self.turns() >= goal)

    def play(self, seed):
        rng = random.Random(seed)
        for number in count():
            if self.done.is_set():
                return
            game, letters = rng.choice(list(self.acknowledged)), "".join(rng.choices("ABCDE", k=4))
            self.acknowledged[game].append(self.insist(game, letters, f"{seed}-{number}"))

    def insist(self, game, letters, key):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                reply = guess(self.api, game, letters, key)
                if reply.status_code == 201:
                    return reply.json()
                refused(reply, 503, "unavailable")
            except httpx.TransportError:
                pass
            self.retries += 1
            time.sleep(0.1)
        raise AssertionError("the service never came back")


@contextmanager
def under_load(url):
    """At the end, with the service up, every acknowledged turn must be stored, and none twice."""
    players = Players(url)
    with closing(players.api), ThreadPoolExecutor(12) as pool:
        playing = [pool.submit(players.play, seed) for seed in range(12)]
        try:
            players.play_on(20)
            yield players
        finally:
            players.done.set()
            for player in playing:
                player.result()
        for game, acknowledged in players.acknowledged.items():
            check_history(players.api, game, acknowledged)
