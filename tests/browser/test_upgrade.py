"""The browser storage, links and saved files that the pages of earlier releases really wrote."""

import json
import re
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.released import COMMITS
from tests.browser.released.record import FOLDER
from tests.servers import serving

pytestmark = pytest.mark.slow

STORE = "values => Object.assign(localStorage, values)"
OLD_NAME = re.compile(r"mastermind\.(record|unfinished|draft|owned|joined\..+|race\..+)")
IS_UPGRADED = "() => localStorage['mastermind.format']"


@pytest.fixture
def upgraded(new_player, tmp_path):
    """Serves a release's database at the time it was written, and gives browsers its storage."""
    with ExitStack() as stack:

        def upgrade(release):
            kept = json.loads((FOLDER / f"{release}.json").read_text(encoding="utf-8"))
            database = shutil.copy(FOLDER / f"{release}.sqlite", tmp_path)
            api = stack.enter_context(serving(database))
            api.clock.stopped_at = kept["time"]

            def new_browser(storage=kept["storage"]):
                player = new_player(
                    SimpleNamespace(api=api, url=str(api.base_url)), timezone_id="UTC"
                )
                stack.callback(player.page.close)
                player.allow(404)  # a game that was pruned, and the icon of /health
                player.page.clock.set_fixed_time(kept["time"])
                player.page.goto(f"{player.url}/health")
                player.page.evaluate(STORE, storage)
                return player

            return kept, new_browser

        yield upgrade


@pytest.mark.parametrize("release", COMMITS)
def test_all_that_a_release_stored_becomes_the_player_s(upgraded, release):
    kept, new_browser = upgraded(release)
    player = new_browser()
    page = player.page
    player.open("#daily")
    expect(player.turns).to_have_count(1)
    page.wait_for_function(IS_UPGRADED)
    names = page.evaluate("Object.keys(localStorage)")
    assert [*filter(OLD_NAME.fullmatch, names)] == []

    expect(player.figures()).to_contain_text(["3 Played", "2 Wins in a row", "2 Solved"])
    player.sees("#boards", "6 letters, length 42 guesses 13 guesses 1")
    page.goto(f"{player.url}/{kept['invitation']}")
    expect(player.turns).to_have_count(2)

    page.locator("#open-menu").click()
    page.locator("#owned a", has_text="Set by you" if release == "1.0.0" else "For Ada").click()
    page.locator("#delete").click()
    page.locator("#agree").click()
    player.sees("#toast", "deleted")

    player.choose("Continue: Free play")
    expect(player.turns).to_have_count(1)
    assert player.draft() == "C_D_"
    player.press("Home")
    player.guess("abcd")
    player.sees("#outlook", "3 wins in a row")
    if release == "1.0.0":  # it had neither races nor the solver
        return

    player.choose("Continue: Race")
    expect(player.button("Guess")).to_be_visible()
    expect(player.turns).to_contain_text(["AABB"])
    ended = player.api.post(
        f"/matches/{kept['race'].partition('=')[2]}/end", headers={"Player-Key": player.key()}
    )
    assert ended.status_code == 200

    page.get_by_role("link", name="Solver").click()
    expect(player.turns).to_have_text(["1AABB1 in place, 1 elsewhere"])
    player.sees("#reply", "0 in place, 2 elsewhere")
    player.sees("#advice", "Try")
    assert "_" not in player.draft()


def test_an_interrupted_upgrade_goes_on_and_a_second_device_keeps_what_it_shared(upgraded):
    kept, new_browser = upgraded("2.0.0")
    first = new_browser()
    first.allow("ERR_FAILED")
    first.page.route("**/me/adopt", lambda route: route.abort())
    first.open()
    expect(first.page.locator("#toast")).to_contain_text("They are safe")
    first.page.unroute("**/me/adopt")
    first.reload()
    first.sees("#badge", "4")
    first.choose("Devices and data")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": kept["saved_file"].encode()}
    first.page.locator("#saved-file").set_input_files(file)
    first.sees("#outcome", "here already")

    # Private links had brought the same games and keys to a second device, and now to a third.
    for device, game_link, race_link in [
        (new_browser(), "", kept["race"]),
        (new_browser({}), kept["game_link"], kept["seat_link"]),
    ]:
        device.allow(403)
        device.open(game_link)
        if not game_link:
            device.choose("Continue: Free play")
        expect(device.turns).to_have_count(1)
        assert device.draft() == "C_D_"
        device.open(race_link)
        expect(device.button("Guess")).to_be_visible()
        expect(device.turns).to_contain_text(["AABB"])
