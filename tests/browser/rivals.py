"""A match that is made through the API, and bots that play in it."""

from playwright.sync_api import expect

from tests.browser.player import CLASSIC


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


class Match:
    def __init__(self, api, **settings):
        body = CLASSIC | {"show_replies": True} | settings
        made = api.post("/matches", json=body).raise_for_status().json()
        self.api, self.owner = api, bearer(made["owner_key"])
        self.path, self.link = f"/matches/{made['id']}", f"#race={made['id']}"

    def add_bot(self, name):
        seat = self.api.post(f"{self.path}/entrants", json={"player": name}).raise_for_status()
        return Bot(self, seat.json()["entrant_key"])

    def join_in(self, player, name):
        player.open(self.link)
        player.page.keyboard.type(f"{name}\n")
        expect(player.page.locator("#start-round")).to_be_visible()

    def end(self):
        self.api.post(f"{self.path}/end", headers=self.owner).raise_for_status()


class Bot:
    def __init__(self, match, key):
        self.match, self.key = match, key

    def play(self, *guesses):
        """Play these in the current round, or until one of them wins it."""
        api = self.match.api
        game = api.post(f"{self.match.path}/games", headers=bearer(self.key)).json()
        for guess in guesses:
            result = api.post(f"/games/{game['id']}/guesses", json={"guess": guess})
            if result.raise_for_status().json()["status"] != "in_progress":
                return
