"""A match that is made through the API, and bots that play in it."""

from playwright.sync_api import expect

from tests.browser.player import CLASSIC, SCREENS

# No test guesses a pattern on this board, and every guess wins on the other.
UNSOLVABLE = {"number_of_letters": 15, "pattern_length": 8}
WALKOVER = {"number_of_letters": 1, "pattern_length": 1}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def name(player):
    """A name as it stands in one of the page's sentences."""
    return f"\u2068{player}\u2069"


def fits_every_screen(player, *selectors):
    for screen in reversed(SCREENS):
        player.resize(screen)
        player.has_in_sight(*selectors)
    player.passes_axe()


class Match:
    def __init__(self, api, **settings):
        body = CLASSIC | {"show_replies": True} | settings
        self.made = api.post("/matches", json=body).raise_for_status().json()
        self.api, self.id, self.owner = api, self.made["id"], bearer(self.made["owner_key"])
        self.path, self.link = f"/matches/{self.id}", f"#race={self.id}"
        self.host_link = f"{self.link}&owner={self.made['owner_key']}"

    @classmethod
    def at(cls, api, link):
        """One that was made on the page, for bots to join."""
        match = cls.__new__(cls)
        match.api, match.path = api, f"/matches/{link.split('=')[1]}"
        return match

    def state(self):
        return self.api.get(self.path).json()

    def add_bot(self, player, **more):
        seat = self.api.post(f"{self.path}/entrants", json={"player": player, **more})
        return Bot(self, seat.raise_for_status().json()["entrant_key"])

    def join_in(self, player, name, link=None):
        player.open(link or self.link)
        player.page.get_by_label("Your name").fill(name)
        player.press("Enter")
        expect(player.page.locator("#start-round")).to_be_visible()

    def end(self):
        self.api.post(f"{self.path}/end", headers=self.owner).raise_for_status()


class Bot:
    def __init__(self, match, key):
        self.match, self.key = match, key

    def play(self, *guesses):
        """Play these in the current round, and return its game's id."""
        api = self.match.api
        game = api.post(f"{self.match.path}/games", headers=bearer(self.key)).json()
        for guess in guesses:
            api.post(f"/games/{game['id']}/guesses", json={"guess": guess}).raise_for_status()
        return game["id"]

    def give_up(self):
        self.match.api.post(f"/games/{self.play()}/resign").raise_for_status()


def start(player):
    player.page.locator("#start-round").click()
    expect(player.button("Guess")).to_be_visible()


def agree(player, button):
    player.button(button).first.click()
    player.page.locator("#agree").click()
