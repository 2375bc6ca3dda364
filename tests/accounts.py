"""A player as their front end reaches the API."""

from functools import partialmethod
from secrets import token_urlsafe

from sqlalchemy import select

from mastermind.storage.records.tables import metadata
from tests.calls import another_program, created


class Player:
    """Stands in for the client `api`, and sends the player's key with every call."""

    def __init__(self, api, key=None, **body):
        """With a `key`, this is a player who exists already."""
        self.api = api
        self.key = key or created(api.post("/players", json=body))["player_key"]

    def __getattr__(self, name):
        return getattr(self.api, name)

    def request(self, method, path, headers=(), **options):
        headers = {"Player-Key": self.key, **dict(headers)}
        return self.api.request(method, path, headers=headers, **options)

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")
    put = partialmethod(request, "PUT")
    patch = partialmethod(request, "PATCH")
    delete = partialmethod(request, "DELETE")

    def read(self, path, **query):
        response = self.get(path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def games(self, **query):
        """All of them, from all pages."""
        page = self.read("/me/games", **query)
        return page["games"] + (
            self.games(**query | {"after": page["next"]}) if page["next"] else []
        )

    def game_paths(self, **query):
        return [f"/games/{game['id']}" for game in self.games(**query)]

    def figures(self, *names):
        statistics = self.read("/me/statistics")
        return tuple(statistics[name] for name in names)

    def merge(self, other):
        response = self.post("/me/merge", json={"player_key": other.key})
        assert response.status_code == 200, response.text
        return response.json()

    def erase(self):
        assert self.delete("/me").status_code == 204


def unique_name():
    return f"Zoë {token_urlsafe(8)}"


def tables_that_hold(database, text):
    with another_program(database) as connection:
        return {
            table.name
            for table in metadata.sorted_tables
            for row in connection.execute(select(table))
            if text in map(str, row)
        }
