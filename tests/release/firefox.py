"""Someone at the page in stock Firefox. Playwright cannot drive that, so this uses Selenium."""

import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.needs import missing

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


@contextmanager
def firefox_at(link):
    """A player with a Firefox of their own."""
    # Given both programs, Selenium downloads nothing.
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox")
    driver = shutil.which("geckodriver") or missing("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.get(link)
        yield Player(firefox)
