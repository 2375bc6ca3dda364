from selenium.webdriver import Keys

from tests.release.firefox import firefox_at
from tests.servers import Service


def test_a_duel_a_race_and_a_league(tmp_path):
    with (
        Service(tmp_path / "games.db") as service,
        firefox_at(f"{service.url}/#duel") as host,
        firefox_at(service.url) as friend,
    ):
        duel(host, friend)
        race(host, friend)
        league(host, friend)


def duel(host, friend):
    host.click("#start")
    host.sees("#racer").send_keys("Ada", Keys.ENTER)
    for letter in "FACE":
        host.click("#keypad button", letter)
    host.click("#enter")
    friend.firefox.get(host.sees("#race-link").text)
    friend.sees("#racer")
    friend.type("Bob", Keys.ENTER, "bead", Keys.ENTER)
    start(host, friend)
    friend.type("aabb", Keys.ENTER, "face", Keys.ENTER)
    host.sees("#players [aria-label='4 in place, 0 elsewhere']")
    host.sees("#deadline", "Still thinking")
    host.type("bead", Keys.ENTER)
    host.sees("#headline", "You win!")
    friend.sees(".small-board", "(you)")
    friend.click("#rematch")
    friend.sees("#score", "Ada")


def race(host, friend):
    host.click("nav a", "Race")
    host.click("summary", "Make your own board")
    host.sees("[name=number_of_letters]").send_keys(Keys.BACKSPACE, "1", Keys.ENTER)  # AAAA wins
    friend.firefox.get(host.sees("#race-link").text)
    friend.click("#enter", "Join")
    start(host, friend)
    friend.type("aaaa", Keys.ENTER)
    host.sees("#players", "Solved in 1")
    host.click("#end")
    host.click("#agree")
    friend.sees("#headline", "The host stopped the race")
    friend.click("#rematch")
    host.click("#rematch", "Join the rematch")
    friend.sees("#headline", "2 of 2 here")


def league(host, friend):
    host.click("#open-menu")
    host.click("#menu a", "Start a league")
    host.click("summary", "Make your own board")
    host.sees("[name=number_of_letters]").send_keys(Keys.BACKSPACE, "1", Keys.ENTER)
    friend.firefox.get(host.sees("#league-link").text)
    friend.click("#play-today")
    friend.sees("#guess")
    friend.type("aaaa", Keys.ENTER)
    friend.sees("#standings .mine", "Solved in 1")
    friend.click("#scanning summary")
    friend.sees(".qr-code")


def start(*players):
    for player in players:
        player.sees("#headline", "2 of 2 here")
        player.click("#start-round")
        player.sees("#guess")
