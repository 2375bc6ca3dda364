"""The framework's own errors, and what a browser on another origin sees."""

import pytest

from mastermind.service import games
from tests.calls import guess, id_of, refused, sql, start
from tests.servers import serving

ORIGIN = {"Origin": "https://example.org"}
PREFLIGHT = ORIGIN | {
    "Access-Control-Request-Method": "DELETE",
    "Access-Control-Request-Headers": "authorization,content-type,idempotency-key,if-none-match",
}


@pytest.mark.parametrize("path", ["/nowhere", "/games/a/b", "/static/none.js", "/metrics", "/%00"])
def test_an_unknown_path(sqlite_api, path):
    refused(sqlite_api.get(path), 404, "not_found")


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("GET", "/games", "POST"),
        ("PUT", "/games/x", "DELETE, GET, HEAD"),
        ("DELETE", "/games/x/guesses/", "GET, HEAD, POST"),
        ("OPTIONS", "/health", "GET, HEAD"),
        ("POST", "/", "GET, HEAD"),
        ("POST", "/static/index.html", "GET, HEAD"),
    ],
)
def test_a_wrong_method_is_told_all_the_right_ones(sqlite_api, method, path, allowed):
    reply = sqlite_api.request(method, path)
    assert allowed in refused(reply, 405, "method_not_allowed")
    assert reply.headers["Allow"] == allowed


@pytest.mark.parametrize("method", ["GUESS", "CONNECT"])
def test_a_request_that_the_server_cannot_parse(sqlite_api, method):
    refused(sqlite_api.request(method, "/games"), 400, "malformed_request")


def test_a_fault_is_logged_and_shows_nothing(sqlite_api, monkeypatch, caplog):
    async def faulty_load(service, id):
        raise KeyError(id)

    game = start(sqlite_api)
    monkeypatch.setattr(games, "load", faulty_load)
    reply = sqlite_api.get(game, headers=ORIGIN)
    assert "KeyError" not in refused(reply, 500, "internal_error")
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert "KeyError" in caplog.text
    assert "faulty_load" in caplog.text
    assert id_of(game) not in caplog.text


def test_health_fails_when_the_database_cannot_be_read(database):
    with serving(database) as api:
        sql(database, "ALTER TABLE games RENAME TO elsewhere")
        refused(api.get("/health"), 503, "unavailable")
        sql(database, "ALTER TABLE elsewhere RENAME TO games")
        assert api.get("/health").status_code == 200
        assert guess(api, start(api), "AAAA").status_code == 201


def test_cors_is_open_without_credentials(sqlite_api):
    assert sqlite_api.options("/games/x", headers=PREFLIGHT).status_code == 200
    for path in ("/health", "/games/none", "/nowhere"):
        headers = sqlite_api.get(path, headers=ORIGIN).headers
        assert headers["Access-Control-Allow-Origin"] == "*"
        assert headers["Access-Control-Expose-Headers"] == "Location, ETag, Retry-After"
        assert "Access-Control-Allow-Credentials" not in headers


def test_cors_can_be_narrowed(tmp_path):
    with serving(tmp_path / "games.db", cors_origins=("https://friend.example",)) as api:
        refused(api.options("/games", headers=PREFLIGHT), 400, "preflight_refused")
        assert "Access-Control-Allow-Origin" not in api.get("/health", headers=ORIGIN).headers
        friend = api.get("/health", headers={"Origin": "https://friend.example"})
        assert friend.headers["Access-Control-Allow-Origin"] == "https://friend.example"


def test_the_root_gives_links_to_a_client_that_asks_for_json(sqlite_api):
    links = sqlite_api.get("/", headers={"Accept": "application/json"}).json()
    assert links == {"docs": "/docs", "openapi": "/openapi.json"}
    assert "://" not in sqlite_api.get(links["docs"]).text
    assert sqlite_api.get("/").headers["Content-Type"].startswith("text/html")
