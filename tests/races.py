"""A match as its owner and entrants reach it, and its stream as a watcher does."""

import json
from contextlib import contextmanager
from datetime import datetime

from tests.calls import created, play, stored_pattern

SETTINGS = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 5}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


class Race:
    def __init__(self, api, **settings):
        self.api = api
        self.made = created(api.post("/matches", json=SETTINGS | settings))
        self.id, self.path = self.made["id"], f"/matches/{self.made['id']}"
        self.owner_key = self.made["owner_key"]
        self.keys = {one["player"]: one["entrant_key"] for one in self.made["entrants"] or []}

    @classmethod
    def stored(cls, api, id, owner_key, keys):
        """A match that exists already."""
        race = cls.__new__(cls)
        race.api, race.id, race.path = api, id, f"/matches/{id}"
        race.owner_key, race.keys = owner_key, keys
        return race

    @property
    def owner(self):
        return bearer(self.owner_key)

    def post(self, call, player=None, **body):
        """As this entrant, or else as the owner."""
        headers = bearer(self.keys[player]) if player else self.owner
        return self.api.post(f"{self.path}/{call}", json=body, headers=headers)

    def ask_to_join(self, player, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        body["player"] = player
        return self.api.post(f"{self.path}/entrants", json=body, headers=headers)

    def join(self, *players, **body):
        for player in players:
            self.keys[player] = created(self.ask_to_join(player, **body))["entrant_key"]
        return self

    def play(self, player, *guesses):
        """Take the next round, play these guesses, and return the game's path."""
        return play(self.api, "/games/" + created(self.post("games", player))["id"], *guesses)

    def pattern(self, game):
        return stored_pattern(self.api.database, game)

    def miss(self, game):
        pattern = self.pattern(game)
        return ("B" if pattern.startswith("A") else "A") * len(pattern)

    def solve(self, player, turns=1):
        game = self.play(player)
        return play(self.api, game, *[self.miss(game)] * (turns - 1), self.pattern(game))

    def withdraw(self, player):
        reply = self.post("withdraw", player)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def remove(self, player):
        """The owner's reply on withdrawing someone."""
        return self.api.post(f"{self.path}/withdraw", json={"player": player}, headers=self.owner)

    def end(self):
        reply = self.post("end")
        assert reply.status_code == 200, reply.text
        return reply.json()

    def rematch(self, **body):
        return Race.stored(
            self.api, created(self.post("rematch", **body))["id"], self.owner_key, dict(self.keys)
        )

    def series(self):
        return [(line["player"], line["wins"]) for line in self.state()["series"]]

    def state(self):
        return self.api.get(self.path).json()

    def standings(self, *fields):
        return [tuple(line[field] for field in fields) for line in self.state()["standings"]]

    def pages(self):
        after = 0
        while after is not None:
            page = self.api.get(f"{self.path}/games", params={"after": after}).json()
            yield page["games"]
            after = page["next"]

    def check_standings(self):
        """After the end, the standings are what the exported games add up to."""
        state, games = self.state(), [game for page in self.pages() for game in page]
        for line in state["standings"]:
            own = [game for game in games if game["player"] == line["player"]]
            solved = [game for game in own if game["status"] == "solved"]
            unsolved = (state["rounds"] - len(solved)) * (state["max_guesses"] + 1)
            assert [game["round"] for game in own] == list(range(1, len(own) + 1))
            assert (line["solved"], line["rounds_ended"]) == (len(solved), len(own))
            assert line["turns"] == sum(len(game["guesses"]) for game in own)
            assert line["score"] == sum(len(game["guesses"]) for game in solved) + unsolved
            took = sum(seconds(game["ended_at"]) - seconds(game["created_at"]) for game in solved)
            assert abs(line["duration_seconds"] - took) <= 3e-6 * len(solved)
        return games


def seconds(moment):
    return datetime.fromisoformat(moment).timestamp()


@contextmanager
def watching(api, path, **options):
    """The stream's events in turn: a message's JSON, "deleted", or "heartbeat"."""

    def events():
        for line in reply.iter_lines():
            if line.startswith("event: "):
                yield line.removeprefix("event: ")
            elif line.startswith("data: ") and line != "data: {}":
                yield json.loads(line.removeprefix("data: "))

    with api.stream("GET", f"{path}/events", **options) as reply:
        assert reply.status_code == 200
        yield events()


def first(events, condition):
    return next(event for event in events if isinstance(event, dict) and condition(event))
