"""Clients that play without a pause and retry by key, and the check of what they were told."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from uuid import uuid4

import httpx

from mastermind import score
from tests.accounts import Player
from tests.calls import SETTINGS as GAME_SETTINGS
from tests.calls import guess, refused, start
from tests.leagues import zone_at_noon
from tests.races import SETTINGS, Race
from tests.servers import client_for, until

GAMES = 10  # few, so that players collide, but enough to hold a long soak's guesses
ENTRANTS = ["Ada", "Bo", "Cy", "Di"]
ROUNDS = 1000
MEMBERS = ["Stays", "Leaves", "Merges"]
DUELLISTS = {"Gone": "DEAF", "Stays": "FACE", "Leaves": "BEAD"}  # with the patterns that they set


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
        self.acknowledged = {start(self.api): [] for _ in range(GAMES)}
        self.race = Race(self.api, number_of_letters=3, max_guesses=40, seats=4, rounds=ROUNDS)
        self.rounds = {}  # by player and round, the replies to their guesses
        self.duels = []
        self.merged = {}  # by player, the ids of the games that they have solved
        self.erased = []  # the keys of erased players, each with one of their games
        self.leagues = []  # the path of each, a member, and the table that they should see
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
            self.acknowledged[game].append(
                self.insist(partial(guess, self.api, game, letters, f"{seed}-{number}"))
            )

    def compete(self, player):
        """Join the match and play round after round, with every call made safe to repeat."""
        race, rng = self.race, random.Random(player)
        seat = self.insist(partial(race.ask_to_join, player, key=f"{player}'s-own-long-secret"))
        race.keys[player] = seat["entrant_key"]
        for number in range(1, ROUNDS + 1):
            game = "/games/" + self.insist(partial(race.post, "games", player, round=number))["id"]
            told = self.rounds[player, number] = []
            while not told or told[-1]["status"] == "in_progress":
                if self.done.is_set():
                    return
                letters, key = "".join(rng.choices("ABC", k=4)), f"turn-{len(told) + 1}"
                told.append(self.insist(partial(guess, self.api, game, letters, key)))

    def duel(self):
        """Duel after duel, in which one entrant frees a seat and the next withdraws in play."""
        while not self.done.is_set():
            made = self.insist(partial(self.api.post, "/matches", json=SETTINGS | {"duel": True}))
            race, games = Race.stored(self.api, made["id"], made["owner_key"], {}), {}
            for player, pattern in DUELLISTS.items():
                join = partial(race.ask_to_join, player, f"{player}'s-long-secret", pattern=pattern)
                race.keys[player] = self.insist(join)["entrant_key"]
                if player == "Gone":
                    self.insist(partial(race.post, "withdraw", player), or_code="not_entrant")
            for player in ("Stays", "Leaves"):
                taken = self.insist(partial(race.post, "games", player, round=1))
                games[player] = f"/games/{taken['id']}"
            self.insist(partial(guess, self.api, games["Leaves"], "AAAA", "one"))
            self.insist(partial(guess, self.api, games["Stays"], DUELLISTS["Leaves"], "one"))
            self.insist(partial(race.post, "withdraw", "Leaves"))
            self.duels.append(race)

    def come_and_go(self, name):
        """Player after player solves a game, and is then merged into one who stays, or erased."""

        def register(number):
            player = Player(self.api, f"{name}-{number:022}")
            self.insist(partial(player.post, "/players"))
            return player

        stays = register(0)
        self.merged[stays] = []
        for number in count(1):
            if self.done.is_set():
                return
            player, retry = register(number), {"Idempotency-Key": "start"}
            game = self.insist(partial(player.post, "/games", json=GAME_SETTINGS, headers=retry))
            self.insist(partial(guess, player, f"/games/{game['id']}", "AABN", "one"))
            if number % 2:
                self.insist(partial(stays.post, "/me/merge", json={"player_key": player.key}))
                self.merged[stays].append(game["id"])
            else:
                self.insist(partial(player.delete, "/me"))
                self.erased.append((player, f"/games/{game['id']}"))

    def check_accounts(self):
        assert self.merged
        for player, solved in self.merged.items():
            assert [game["id"] for game in player.games()] == solved[::-1]
            assert player.figures("played", "wins_in_a_row") == (len(solved), len(solved))
        for player, game in self.erased:
            refused(player.get("/me"), 401, "unknown_player")
            refused(self.api.get(game), 404, "game_not_found")

    def found_leagues(self):
        """League after league, in which one member leaves and another is merged into the first."""
        settings = {"letters": "AB", "pattern_length": 2, "time_zone": zone_at_noon()}
        while not self.done.is_set():
            path = (
                "/leagues/" + self.insist(partial(self.api.post, "/leagues", json=settings))["id"]
            )
            members, points = {name: Player(self.api, uuid4().hex) for name in MEMBERS}, {}
            for name, member in members.items():
                self.insist(partial(member.post, "/players", json={"name": name}))
                game = "/games/" + self.insist(partial(member.post, f"{path}/games"))["id"]
                for letters in random.Random(name).sample(["AA", "AB", "BA", "BB"], 4):
                    told = self.insist(partial(guess, self.api, game, letters, letters))
                    if told["status"] == "solved":
                        points[name] = told["guesses_left"] + 1
                        break
            stays, leaves, merges = members.values()
            self.insist(partial(leaves.post, f"{path}/withdraw"))
            self.insist(partial(stays.post, "/me/merge", json={"player_key": merges.key}))
            table = {name: (points[name], 1, name == "Leaves") for name in ("Stays", "Leaves")}
            self.leagues.append((path, stays, table))

    def check_leagues(self):
        assert self.leagues
        for path, member, table in self.leagues:
            lines = member.read(path, period="all")["standings"]
            assert {
                one["player"]: (one["points"], one["played"], one["left"]) for one in lines
            } == table

    def insist(self, call, or_code=None):
        """`or_code` is a refusal that says that an earlier attempt succeeded."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                reply = call()
                if reply.is_success or reply.json()["code"] == or_code:
                    return reply.content and reply.json()
                refused(reply, 503, "unavailable")
            except httpx.TransportError:
                pass
            self.retries += 1
            time.sleep(0.1)
        raise AssertionError("the service never came back")

    def check_match(self):
        """Each round was taken once, holds just its acknowledged turns, and is counted once."""
        self.race.end()
        games = self.race.check_standings()
        assert sorted(self.race.standings("player")) == [(player,) for player in ENTRANTS]
        stored = {(game["player"], game["round"]): game["guesses"] for game in games}
        assert stored.keys() == self.rounds.keys()
        for round, told in self.rounds.items():
            assert len(stored[round]) == len(told)
            assert all(
                reply.items() >= turn.items()
                for reply, turn in zip(told, stored[round], strict=True)
            )

    def check_duels(self):
        assert self.duels
        for race in self.duels:
            assert race.standings("player", "state", "turns") == [
                ("Stays", "finished", 1),
                ("Leaves", "withdrew", 1),
            ]
            games = [(game["pattern"], game["status"]) for game in race.check_standings()]
            assert games == [("BEAD", "solved"), ("FACE", "resigned")]


@contextmanager
def under_load(url):
    """At the end, with the service up, every acknowledged turn must be stored, and none twice."""
    players = Players(url)
    with closing(players.api), ThreadPoolExecutor(40) as pool:
        playing = [pool.submit(players.play, seed) for seed in range(12)]
        playing += [pool.submit(players.compete, player) for player in ENTRANTS]
        playing += [pool.submit(players.duel) for _ in range(3)]
        playing += [pool.submit(players.come_and_go, name) for name in ("Zoe", "Kai")]
        playing += [pool.submit(players.found_leagues) for _ in range(2)]
        try:
            players.play_on(20)
            yield players
        finally:
            players.done.set()
            for player in playing:
                player.result()
        for game, acknowledged in players.acknowledged.items():
            check_history(players.api, game, acknowledged)
        players.check_match()
        players.check_duels()
        players.check_accounts()
        players.check_leagues()
