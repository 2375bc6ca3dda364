"""A league as its owner and its members reach it."""

import time

from tests.calls import created, play, stored_pattern
from tests.races import bearer

SETTINGS = {"number_of_letters": 6, "pattern_length": 4}


def new_player(api, **body):
    """The header of a player who has just registered."""
    return {"Player-Key": created(api.post("/players", json=body))["player_key"]}


def zone_at_noon():
    """For a service on the real clock: a time zone whose day will not change during the test."""
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+}"


class League:
    """Members are known by their names, and are registered as players when first named."""

    def __init__(self, api, headers=None, **settings):
        self.api, self.keys = api, {}
        self.made = created(api.post("/leagues", json=SETTINGS | settings, headers=headers))
        self.id, self.path = self.made["id"], f"/leagues/{self.made['id']}"
        self.owner = bearer(self.made["owner_key"])

    def key(self, player):
        if player not in self.keys:
            self.keys[player] = new_player(self.api, name=player)
        return self.keys[player]

    def ask_for_game(self, member, **body):
        return self.api.post(f"{self.path}/games", json=body, headers=self.key(member))

    def take(self, player):
        return "/games/" + created(self.ask_for_game(player))["id"]

    def pattern(self, game):
        """From the database, since the API will not tell."""
        return stored_pattern(self.api.database, game)

    def finish(self, game, turns=1):
        """Solve the game in this many turns, or resign it if that is None."""
        if turns is None:
            assert self.api.post(f"{game}/resign").status_code == 200
            return game
        pattern = self.pattern(game)
        miss = ("B" if pattern.startswith("A") else "A") * len(pattern)
        return play(self.api, game, *[miss] * (turns - 1), pattern)

    def play(self, player, turns=1):
        return self.finish(self.take(player), turns)

    def leave(self, player):
        return self.api.post(f"{self.path}/withdraw", headers=self.key(player))

    def remove(self, player):
        return self.api.post(f"{self.path}/withdraw", json={"player": player}, headers=self.owner)

    def merge(self, player, other):
        body = {"player_key": self.key(other)["Player-Key"]}
        response = self.api.post("/me/merge", json=body, headers=self.key(player))
        assert response.status_code == 200, response.text

    def state(self, viewer=None, **query):
        response = self.api.get(self.path, params=query, headers=viewer and self.key(viewer))
        assert response.status_code == 200, response.text
        return response.json()

    def table(self, *fields, viewer=None, **query):
        lines = self.state(viewer, **query)["standings"]
        return [(line["player"], *(line[field] for field in fields)) for line in lines]
