from selenium.webdriver import Keys

from tests.release.firefox import firefox_at
from tests.servers import Service

LOCK = "#puzzle=0123456789&repeats=guesses&clues=682.1.0-614.0.1-206.0.2-738.0.0-780.0.1"


def test_a_puzzle_and_the_solver(tmp_path):
    with Service(tmp_path / "games.db") as service, firefox_at(f"{service.url}/{LOCK}") as player:
        solve_the_lock(player)
        use_the_solver(player)


def solve_the_lock(player):
    player.click("#give-step")
    player.sees("#advice", "Step 1 of")
    player.sees("#turns .lit")
    player.click("[aria-label='6 is out everywhere']")
    player.firefox.refresh()
    player.sees("#turns .crossed", "6")
    player.type("142", Keys.ENTER)
    player.sees("#refusal", "clue 2 would say")
    for digit in "042":
        player.click("#keypad button", digit)
    player.click("#check")
    player.sees("#verdict", "You cracked it")
    player.click("#again")
    player.sees("#check")


def use_the_solver(player):
    player.click("nav a", "Solver")
    player.sees("#advice", "Try")
    player.type("aabb", Keys.TAB, "1", Keys.TAB, "2", Keys.ENTER)
    player.sees("#turns li", "2 elsewhere")
