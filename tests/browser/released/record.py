"""Plays on the page of a release, and keeps what that leaves in the browser and in the database.

Run `python -m tests.browser.released.record 2.0.0`. `test_upgrade.py` opens the result.
"""

import json
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.player import CLASSIC, Player
from tests.browser.released import unpack_release
from tests.servers import Service

FOLDER = Path(__file__).parent


class EarlierPlayer(Player):
    def open(self, link=""):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}/{link}")
        self.page.wait_for_timeout(1000)

    def start(self, pattern="ABCD", **settings):
        body = CLASSIC | {"pattern": pattern, "pattern_length": len(pattern)} | settings
        id = self.api.post("/games", json=body).raise_for_status().json()["id"]
        self.open(f"#game={id}")
        return id

    def fill(self, label, text):
        self.page.get_by_label(label).locator("visible=true").first.fill(text)

    def join(self, name):
        self.fill("Your name", name)
        self.press("Enter")
        expect(self.page.get_by_label("Position 1", exact=True)).to_be_focused()


def play(player, release):
    """Return the links, and any saved file, that this release gave its player."""
    page, kept = player.page, {}
    player.start("ABCDE", number_of_letters=8, allow_repeats=False, max_guesses=1)
    player.guess("hgfed")
    pruned = player.start()
    player.guess("aaaa", "abcd")
    player.start()
    player.guess("ffff", "eeee", "abcd")
    player.api.delete(f"/games/{pruned}").raise_for_status()  # so only the record has it

    player.open("#daily")
    player.guess("aabb")

    player.open("#challenge" if release == "2.0.0" else "")
    if release == "2.0.0":
        player.press(*"face")
    else:
        if release == "1.1.0":
            page.locator("#open-menu").click()
        page.get_by_role("button", name="Challenge").locator("visible=true").last.click()
        page.get_by_label("Pattern", exact=True).fill("face")
    if release != "1.0.0":
        player.fill("A note", "For Ada")
    player.button("Make the link").click()
    page.wait_for_timeout(1000)

    invited = player.api.post("/challenges", json=CLASSIC | {"pattern": "FACE"}).json()
    kept["invitation"] = f"#challenge={invited['id']}"
    player.open(kept["invitation"])
    player.join("Zoë")
    player.guess("aaaa", "bbbb")

    if release != "1.0.0":
        player.open("#race" if release == "2.0.0" else "")
        if release == "1.1.0":
            player.button("Race").click()
        player.fill("Your name", "Ada")
        player.button("Make the link").click()
        page.wait_for_url("**#race=*")
        kept["race"] = "#" + page.url.partition("#")[2]
        entrants = f"/matches/{page.url.partition('=')[2]}/entrants"
        player.api.post(entrants, json={"player": "Bob"}).raise_for_status()
        player.button("Start").click()
        expect(player.button("Guess")).to_be_visible()
        player.guess("aabb")
        if release == "2.0.0":
            kept["seat_link"] = "#" + player.private_link().partition("#")[2]

        player.open("#solver")
        player.press("Home", *"aabb", "Tab", "1", "Tab", "1", "Enter")
        player.sees("#advice", "Try")
        page.wait_for_timeout(1000)
        player.press("Tab", "0", "Tab", "2")  # pegs for the coach's guess

    kept["game_link"] = f"#game={player.start()}"
    player.guess("ffff")
    player.press("c", "ArrowRight", "d")
    if release == "2.0.0":
        kept["game_link"] = "#" + player.private_link().partition("#")[2]
        player.choose("Statistics")
        with page.expect_download() as download:
            player.button("Save a copy").click()
        kept["saved_file"] = download.value.path().read_text()
    return kept


def record(release):
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        source, database = unpack_release(release, Path(folder)), Path(folder, "games.db")
        with Service(database, PYTHONPATH=source) as service:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
            page = browser.new_page(timezone_id="UTC")
            kept = play(EarlierPlayer(page, service), release)
            kept |= {"time": time.time(), "storage": page.evaluate("({...localStorage})")}
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")
        shutil.copy(database, FOLDER / f"{release}.sqlite")
    text = json.dumps(kept, indent=2, sort_keys=True, ensure_ascii=False)
    (FOLDER / f"{release}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
