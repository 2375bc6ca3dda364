"""Someone at the page, and the steps that tests share."""

from functools import cache

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import until

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SCREENS = {"390x664": (390, 664), "320x568": (320, 568), "landscape": (568, 320)}
CLASSIC = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 10}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
MARKUP = "<img src=x onerror=alert(1)>"
GUESSES = "**/guesses"
EVENTS = "**/events"
IS_ON_SHOW = """id => history.state?.game === id
    && document.querySelector("#view:not([inert]) #board")"""
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"], preload: false}))
    .violations.flatMap(({id, nodes}) =>
        nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`))"""
IS_UNCOVERED = """element => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]]
        .every(point => element.contains(document.elementFromPoint(...point)));
}"""
IMPORT_FROM_PAGE = """window.importFromPage =
    path => import(new URL(path, document.querySelector("script[src]").src))"""


@cache
def axe_script():
    return Axe().axe_script


def lose_response(route):
    route.fetch()
    route.abort()


class Player:
    def __init__(self, page, service):
        self.page, self.service, self.api, self.url = page, service, service.api, service.url
        self.turns = page.locator("#turns li")
        self.errors, self.failures = [], []
        page.add_init_script(IMPORT_FROM_PAGE)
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
        self.wait_for_view()

    def wait_for_view(self):
        expect(self.page.locator("#view:not([inert])")).to_be_visible()
        self.wait_for_deferred_parts()

    def wait_for_deferred_parts(self):
        """From then on a dialog opens at once, so that the next key press goes to it."""
        self.page.evaluate("importFromPage('parts/frame.js').then(frame => frame.loadDeferred())")

    def resize(self, screen):
        """Turn to another of SCREENS, with the page as it is."""
        width, height = SCREENS[screen]
        self.page.set_viewport_size({"width": width, "height": height})

    def has_in_sight(self, *selectors):
        """Each is wholly on the screen and under nothing, and the page is no wider than that."""
        for selector in selectors:
            element = self.page.locator(selector)
            expect(element).to_be_in_viewport(ratio=0.99)
            assert element.evaluate(IS_UNCOVERED), selector
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]

    def passes_axe(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe_script())
        assert self.page.evaluate(VIOLATIONS) == []
        self.has_in_sight()

    def new_tab(self):
        """Another tab of the same browser. Its console errors count as this player's."""
        tab = Player(self.page.context.new_page(), self.service)
        tab.errors = self.errors
        return tab

    def come_back(self):
        """Return to the tab from another window."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def reconnect(self):
        """Change networks, which makes the page open its stream anew."""
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def stop_clock(self):
        """From now on nothing in the page times out, however slow the machine is."""
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 600"))

    def hold(self, url):
        """Keep the next request to `url` waiting. The result waits for it and returns its route."""
        routes = []
        self.page.route(url, lambda route: routes.append(route), times=1)

        def held():
            until(lambda: routes or self.page.wait_for_timeout(10))
            return routes[0]

        return held

    def start(self, pattern="ABCD", played=(), **settings):
        """Open a game whose pattern the test knows."""
        body = CLASSIC | {"pattern": pattern, "pattern_length": len(pattern)} | settings
        id = self.api.post("/games", json=body).raise_for_status().json()["id"]
        self.play_elsewhere(id, *played)
        self.page.goto(f"{self.url}/#game={id}")
        self.page.wait_for_function(IS_ON_SHOW, arg=id)
        self.wait_for_deferred_parts()
        return id

    def play_elsewhere(self, id, *guesses):
        for guess in guesses:
            self.api.post(f"/games/{id}/guesses", json={"guess": guess}).raise_for_status()

    def reload(self):
        self.page.reload()
        self.wait_for_view()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        """Choose something under More."""
        self.page.locator("#open-menu").click()
        self.page.locator("#menu .choice", has_text=name).click()

    def option(self, name):
        """Choose one of the game's options."""
        self.button("Game options").click()
        self.page.locator("#options").get_by_text(name).click()

    def figures(self):
        """Open the statistics, and return their figures."""
        self.choose("Statistics")
        self.sees("#title", "Your statistics")
        return self.page.locator("#figures p")

    def copied(self, button):
        self.button(button).click()
        expect(self.button("Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def private_link(self):
        self.option("Continue on another device")
        link = self.page.locator("#private-link").inner_text()
        self.press("Escape")
        return link

    def player_link(self):
        """The private link that makes another device this player."""
        self.choose("Devices and data")
        self.page.get_by_text("Link another device").click()
        link = self.page.locator("#private-link").inner_text()
        self.press("Escape")
        return link

    def key(self):
        return self.page.evaluate("JSON.parse(localStorage['mastermind.player-key'] ?? null)")

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, name, key="Tab"):
        button = self.button(name)
        for _ in range(30):
            if button.evaluate("button => button === document.activeElement"):
                return
            self.press(key)
        raise AssertionError(f"Tab never reaches {name}")

    def guess(self, *guesses):
        for guess in guesses:
            before = self.turns.count()
            self.press(*guess, "Enter")
            expect(self.turns).to_have_count(before + 1)

    def give_up(self):
        self.option("Give up")
        self.page.locator("#agree").click()
        self.sees("#verdict", "Gave up")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
        expect(self.page.locator(selector)).to_be_visible()

    def draft(self):
        return self.page.locator("#slots input").evaluate_all(
            "slots => slots.map(slot => slot.value || '_').join('')"
        )

    def game(self):
        """The game on show, as the service has it."""
        id = self.page.wait_for_function("() => history.state?.game").json_value()
        return self.api.get(f"/games/{id}").json()

    def played(self):
        return [turn["guess"] for turn in self.game()["guesses"]]
