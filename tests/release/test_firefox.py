from selenium.webdriver import Keys

from tests.release.firefox import firefox_at
from tests.servers import Service


def test_a_whole_game(tmp_path):
    settings = {"number_of_letters": 6, "pattern_length": 4, "pattern": "FACE"}
    with Service(tmp_path / "games.db") as service:
        game = service.api.post("/games", json=settings).json()
        with firefox_at(f"{service.url}/#game={game['id']}") as player:
            play(player)


def play(player):
    player.sees("#guess")
    player.type("aabb", Keys.ENTER, "cd")
    player.sees("#turns li", "1 in place")
    player.firefox.refresh()
    for letter in "EF":
        player.click("#keypad button", letter)
    player.click("#guess")
    player.sees("#turns li:nth-child(2) [aria-label='C D E F']")
    player.click("#why")
    player.sees("#reasoning .lit")
    player.type(Keys.ESCAPE)
    player.click("#hint")
    player.sees("#advice", "Try")
    player.type("face", Keys.ENTER)
    player.sees("#verdict", "Solved in 3 guesses")
    player.click("#open-review")
    player.sees("#grades", "Solved")
    player.click("summary", "fair")
    player.sees("#fairness", "Checked")
