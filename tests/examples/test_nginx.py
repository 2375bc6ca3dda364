"""The example site on a real nginx. A client at 192.0.2.x is one from outside."""

import re
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from tests.calls import SETTINGS, challenge, created, id_of, join, refused, start
from tests.forked import ForkedService
from tests.nginx import SITE, nginx
from tests.races import Race, first, watching
from tests.servers import client_for, free_port

PLAIN_SITE = "server { listen 80; location /mm/ { proxy_pass http://127.0.0.1:8000/; } }"


def client_at(address, port):
    client = client_for(f"http://127.0.0.1:{port}/mm")
    client.headers["Test-Address"] = address
    return client


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The service behind the site. `.client(address)` makes a client that goes through nginx."""
    folder = tmp_path_factory.mktemp("nginx")
    variables = {"MASTERMIND_METRICS": "on", "MASTERMIND_RATE_LIMIT": "50/hour"}
    with ExitStack() as stack:
        service = stack.enter_context(
            ForkedService(folder / "db", "--root-path", "/mm", **variables)
        )
        service.folder = folder
        service.port = stack.enter_context(nginx(SITE, folder, service.api.base_url.port))
        service.client = lambda address: stack.enter_context(client_at(address, service.port))
        yield service


def test_a_game_the_page_and_the_docs_work_under_the_prefix(site):
    api = site.client("192.0.2.2")
    origin = f"http://127.0.0.1:{site.port}"
    game = api.post("/games", json=SETTINGS).headers["Location"]
    assert created(api.post(f"{origin}{game}/guesses", content="guess=AABN"))["status"] == "solved"
    page = api.get(f"{origin}/mm", follow_redirects=True)
    for document in (page, api.get("/docs")):
        links = re.findall(r"""(?:src=|href=|url: )["']([^"'#?]+\.\w+)["']""", document.text)
        assert len(links) >= 3
        for link in links:
            assert api.head(document.url.join(link)).status_code == 200, link
    refused(api.post("/games", content=" " * 70_000), 413, "body_too_large")
    log = (site.folder / "mastermind.log").read_text()
    assert "POST 201" in log
    assert id_of(game) not in log


def test_each_client_has_its_own_limit_whatever_it_claims(site):
    def status(api, claim):
        return api.get("/games/none/hint", headers={"X-Forwarded-For": claim}).status_code

    greedy, other = site.client("192.0.2.3"), site.client("192.0.2.4")
    assert [status(greedy, f"198.51.100.{n}") for n in range(6)] == [404] * 5 + [429]
    assert status(greedy, "127.0.0.1") == 429
    assert status(other, "192.0.2.3") == 404


def test_the_cookie_is_secure_only_if_nginx_says_that_the_connection_is(site):
    def is_secure(api):
        claims = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
        response = api.delete("/me/cookie", headers=claims)
        return "Secure" in response.headers["Set-Cookie"]

    assert is_secure(site.api)
    assert not is_secure(site.client("192.0.2.7"))


def test_the_metrics_are_private(site):
    assert "mastermind_games_started_total" in site.client("127.0.0.1").get("/metrics").text
    for path in [
        *["/metrics", "/mm/metrics", "/mm/metrics/", "/mm//metrics", "/mm/%6detrics"],
        *["/mm/%256detrics", "/mm/games/../metrics", "/mm/mm/metrics", "/mm/metrics%0a"],
    ]:
        outsider = HTTPConnection("127.0.0.1", site.port)  # httpx would normalise the path
        outsider.request("GET", path, headers={"Test-Address": "192.0.2.5"})
        with outsider.getresponse() as reply:
            assert reply.status in (403, 404), path
        outsider.close()


def test_streams_pass_through_at_once(site):
    api = site.client("192.0.2.6")
    race = Race(api)
    with watching(api, race.path) as events:
        assert next(events)["standings"] == []
        race.join("Ada")
        assert first(events, lambda match: match["standings"])["standings"][0]["player"] == "Ada"
    path, _ = challenge(api)
    with watching(api, path) as events:
        assert next(events)["played"] == 0
        join(api, path, "AABN")
        assert first(events, lambda results: results["played"])["solved"] == 1


def test_a_service_that_is_down_is_a_problem_and_logs_no_id(site, tmp_path):
    game = start(site.api)
    with nginx(SITE, tmp_path, free_port()) as port, client_at("192.0.2.2", port) as api:
        for reply in (api.post(f"{game}/guesses", content="guess=AAAA"), api.get("/static/a.js")):
            refused(reply, 503, "unavailable")
    assert id_of(game) not in (tmp_path / "error.log").read_text()


def test_a_plain_proxy_pass_gets_a_warning_and_the_example_none(site, tmp_path):
    site.client("192.0.2.2").get("/daily")
    assert "X-Forwarded-For" not in site.log
    with nginx(PLAIN_SITE, tmp_path, site.api.base_url.port) as port:  # noqa: SIM117
        with client_at("192.0.2.2", port) as api:
            assert api.get("/daily").status_code == 200
    assert "a proxy that does not send X-Forwarded-For" in site.log
