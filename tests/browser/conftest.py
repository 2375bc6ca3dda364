from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

pytest.register_assert_rewrite("tests.browser.player")

from tests.browser.chromium import FLAGS, find_chromium  # noqa: E402
from tests.browser.player import Player  # noqa: E402
from tests.browser.unlucky import UnluckyService  # noqa: E402
from tests.needs import missing  # noqa: E402


@pytest.fixture(scope="package")
def chromium():
    program = find_chromium()
    if not program:
        missing("Chromium")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture(scope="package")
def database_file(tmp_path_factory):
    return tmp_path_factory.mktemp("page") / "games.db"


@pytest.fixture(scope="package")
def service(chromium, database_file):
    with UnluckyService(database_file) as running:
        yield running


@pytest.fixture
def new_player(chromium, service):
    """Makes players, each with a browser profile. Any console error of theirs fails the test."""
    players = []
    with ExitStack() as stack:

        def make(of=service, **options):
            context = chromium.new_context(**{"reduced_motion": "reduce", **options})
            context.set_default_timeout(60_000)
            players.append(Player(stack.enter_context(context).new_page(), of))
            return players[-1]

        yield make
    for player in players:
        assert player.unexpected_errors() == []


@pytest.fixture
def player(new_player):
    return new_player()
