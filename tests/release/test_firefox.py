"""The page in stock Firefox. Playwright cannot drive that, so these tests use Selenium."""

import shutil
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.needs import missing
from tests.servers import Service

# The network is cut: no name resolves and no proxy is used, so only 127.0.0.1 is reached.
PREFERENCES = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}


class Player:
    def __init__(self, firefox):
        self.firefox = firefox
        self.wait = WebDriverWait(firefox, 60, 0.05, [StaleElementReferenceException])

    def sees(self, selector, text=""):
        """Wait for an element that is on show and has this text, and return it."""

        def found(firefox):
            elements = firefox.find_elements(By.CSS_SELECTOR, selector)
            return [each for each in elements if each.is_displayed() and text in each.text]

        return self.wait.until(found, f"no {selector} with {text!r}")[0]

    def click(self, selector, text=""):
        self.sees(selector, text).click()

    def type(self, *keys):
        ActionChains(self.firefox).send_keys(*keys).perform()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("firefox") / "games.db") as running:
        yield running


@pytest.fixture
def new_player():
    # Given both programs, Selenium downloads nothing.
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox")
    driver = shutil.which("geckodriver") or missing("geckodriver")
    with ExitStack() as stack:

        def make(link):
            options = webdriver.FirefoxOptions()
            options.binary_location = program
            options.add_argument("-headless")
            for name, value in PREFERENCES.items():
                options.set_preference(name, value)
            firefox = webdriver.Firefox(options, webdriver.FirefoxService(driver))
            stack.enter_context(firefox).get(link)
            return Player(firefox)

        yield make


def test_a_whole_game(service, new_player):
    settings = {"number_of_letters": 6, "pattern_length": 4, "pattern": "FACE"}
    game = service.api.post("/games", json=settings).json()
    player = new_player(f"{service.url}/#game={game['id']}")
    player.sees("#guess")
    player.type("aabb", Keys.ENTER, "cd")
    player.sees("#turns li", "1 correct")
    player.firefox.refresh()
    for letter in "EF":
        player.click("#keypad button", letter)
    player.click("#guess")
    player.sees("#turns li:nth-child(2) [aria-label='C D E F']")
    player.click("#hint")
    player.sees("#advice", "Try")
    player.type("face", Keys.ENTER)
    player.sees("#verdict", "Solved in 3 guesses")
    player.sees("#fairness", "Checked")
    player.sees("#grades", "Turn 3")


def test_a_race(service, new_player):
    owner = new_player(service.url)
    owner.click("#top button", "Race")
    owner.sees("[name=number_of_letters]").send_keys(Keys.BACKSPACE, "1")  # so that AAAA wins
    owner.sees("[name=player]").send_keys("Ada", Keys.ENTER)
    owner.sees("#race-heading", "Waiting for your friend")

    friend = new_player(owner.sees("#race-link").text)
    friend.sees("#racer").send_keys("Bob", Keys.ENTER)
    for player in [owner, friend]:
        player.sees("#race-heading", "Everyone is here")
        player.click("#start-round")
        player.sees("#guess")
    friend.type("aaaa", Keys.ENTER)
    owner.sees("#rivals [aria-label='4 correct, 4 in place']")
    owner.click("#give-up")
    owner.click("#agree")

    friend.sees("#race-heading", "You win")
    owner.sees(".small-board", "Bob")
    owner.sees(".small-board", "Ada (you)")
    friend.click("#rematch")
    owner.click("#rematch", "Join the rematch")
    owner.sees("#start-round")
