"""Someone at the page, and the steps that tests share."""

import re

from playwright.sync_api import expect

LAN_HOST = "mastermind.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CLASSIC = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 10}
GUESSES = "**/guesses"


class Player:
    def __init__(self, page, service):
        self.page, self.api, self.url = page, service.api, service.url
        self.turns = page.locator("#turns li")
        self.errors, self.failures = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def allow(self, *failures):
        """Chromium logs each failed request, so a test names the ones that it brings about."""
        self.failures += map(str, failures)

    def unexpected_errors(self):
        def allowed(error):
            return "Failed to load resource" in error and any(f in error for f in self.failures)

        return [error for error in self.errors if not allowed(error)]

    def open(self, link=""):
        if self.page.url != "about:blank":
            self.page.goto("about:blank")  # or a new fragment would find the former board on show
        self.page.goto(link if "://" in link else f"{self.url}/{link}")
        expect(self.page.locator("#board")).to_be_visible()

    def start(self, pattern="ABCD", played=(), **settings):
        """Open a game whose pattern the test knows."""
        body = CLASSIC | {"pattern": pattern, "pattern_length": len(pattern)} | settings
        id = self.api.post("/games", json=body).raise_for_status().json()["id"]
        for guess in played:
            self.api.post(f"/games/{id}/guesses", json={"guess": guess}).raise_for_status()
        self.open(f"#game={id}")
        return id

    def reload(self):
        self.page.reload()
        expect(self.page.locator("#board")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, name):
        button = self.button(name)
        for _ in range(30):
            if button.evaluate("button => button === document.activeElement"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def guess(self, *guesses):
        for guess in guesses:
            before = self.turns.count()
            self.press(*guess, "Enter")
            expect(self.turns).to_have_count(before + 1)

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Enter")
        expect(self.page.get_by_label("Position 1", exact=True)).to_be_focused()

    def give_up(self):
        self.button("Give up").click()
        self.page.get_by_role("dialog").get_by_role("button", name="Give up").click()
        self.sees("#verdict", "Gave up")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
        expect(self.page.locator(selector)).to_be_visible()

    def draft(self):
        return self.page.locator("#slots input").evaluate_all(
            "slots => slots.map(slot => slot.value || '_').join('')"
        )

    def game(self):
        """The game in the address bar, as the service has it."""
        expect(self.page).to_have_url(re.compile("#game="))
        return self.api.get(f"/games/{self.page.url.split('#game=')[1]}").json()

    def played(self):
        return [turn["guess"] for turn in self.game()["guesses"]]
