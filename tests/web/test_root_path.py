"""Under a prefix, whether or not the proxy strips it."""

import re

import pytest

from mastermind.settings import Rate
from tests.calls import SETTINGS, created, guess, page_file, refused
from tests.servers import serving


@pytest.fixture(scope="module")
def prefixed(tmp_path_factory):
    file = tmp_path_factory.mktemp("prefixed") / "games.db"
    with serving(file, root_path="/mm", rate_limit=Rate(10, "hour")) as api:
        yield api


@pytest.mark.parametrize("kept", ["", "/mm"])
def test_every_link_has_the_prefix(prefixed, kept):
    game = prefixed.post(f"{kept}/games/", json=SETTINGS).headers["Location"]
    assert game.startswith("/mm/games/")
    assert created(guess(prefixed, kept + game.removeprefix("/mm"), "AABN"))["turn"] == 1
    links = re.findall(r"""["'](/[^"']+)["']""", prefixed.get(f"{kept}/docs").text)
    links += prefixed.get(f"{kept}/", headers={"Accept": "application/json"}).json().values()
    assert "/mm/openapi.json" in links
    for link in set(links) - {"/docs/oauth2-redirect"}:  # which nothing here uses
        assert link.startswith("/mm/")
        assert prefixed.head(kept + link.removeprefix("/mm")).status_code == 200
    assert prefixed.get(f"{kept}/openapi.json").json()["servers"] == [{"url": "/mm"}]
    assert prefixed.get(kept + page_file("main.js")).status_code == 200
    assert prefixed.put(f"{kept}/games").headers["Allow"] == "POST"
    refused(prefixed.get("/mmgames"), 404, "not_found")


def test_the_bare_prefix_leads_to_the_page(prefixed):
    """The page's links are relative, so its address must end in a slash."""
    reply = prefixed.get("/mm?a=b")
    assert (reply.status_code, reply.headers["Location"]) == (308, "/mm/?a=b")


def test_the_rate_limit_knows_its_routes_under_a_prefix(prefixed):
    def statuses(*paths):
        headers = {"X-Forwarded-For": "192.0.2.1"}
        return [prefixed.get(path, headers=headers).status_code for path in paths]

    assert statuses("/mm/games/none/hint", "/games/none/hint") == [404, 429]
    assert statuses(*["/health", "/mm/health"] * 6) == [200] * 12


def test_a_prefix_that_is_also_a_route_must_be_stripped(tmp_path):
    with serving(tmp_path / "games.db", root_path="/games") as api:
        game = api.post("/games", json=SETTINGS).headers["Location"]
        assert game.startswith("/games/games/")
        assert api.get(game.removeprefix("/games")).status_code == 200
