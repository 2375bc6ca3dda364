"""`--server` behind proxies and redirects."""

import os
import sys
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mastermind.cli.client import server as client
from tests.cli.relays import relay


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def as_if_far_away(monkeypatch):
    monkeypatch.setattr(client, "is_local", lambda url: False)


@pytest.fixture(scope="module")
def redirector():
    """It redirects every request to its own /moved, and notes what was asked for."""

    class Redirects(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response_only(308)
            self.send_header("Location", f"{server.url}/moved/health")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirects) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def play(typing, sqlite_api):
    def run(server=sqlite_api.base_url):
        return typing(["1", "1", "A"], "play", "--server", server)

    return run


def test_a_service_on_this_machine_needs_no_proxy(play, monkeypatch, redirector):
    monkeypatch.setenv("ALL_PROXY", redirector.url.replace("http", "socks5"))
    assert play().out.endswith("> correct\n")


@pytest.mark.usefixtures("as_if_far_away")
def test_the_proxy_is_used_unless_no_proxy_names_the_host(play, monkeypatch, redirector):
    monkeypatch.setenv("HTTP_PROXY", redirector.url.removeprefix("http://"))
    monkeypatch.setenv("NO_PROXY", "localhost,::1")
    play()
    assert redirector.asked.pop().startswith("http://127.0.0.1:")
    monkeypatch.setenv("NO_PROXY", "localhost,::1, 127.0.0.1")
    assert play().out.endswith("> correct\n")


@pytest.mark.usefixtures("as_if_far_away")
def test_a_no_proxy_that_httpx_cannot_read_gets_one_line(play, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "[::1]")
    assert "NO_PROXY is not a list of hosts" in play().complaint


@pytest.mark.usefixtures("as_if_far_away")
@pytest.mark.parametrize(("scheme", "advice"), [("socks5", "socksio"), ("socks4", "is not an")])
def test_a_proxy_that_cannot_be_used_gets_one_line(play, monkeypatch, redirector, scheme, advice):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://ann:hush@127.0.0.1:{redirector.server_port}")
    complaint = play().complaint
    assert advice in complaint
    assert "hush" not in complaint


def test_a_redirect_is_named_and_not_followed(play, redirector):
    assert f"redirects to {redirector.url}/moved; " in play(redirector.url).complaint
    assert "/moved/health" not in redirector.asked


def race_with_a_password(typing, url):
    address = str(url).replace("//", "//ann:hush@")
    return typing(["XXXX"], "race", "--server", address, "--player", "Ann", "--letters", "X")


def test_a_password_does_not_replace_the_key_of_a_seat(typing, sqlite_api):
    done = race_with_a_password(typing, sqlite_api.base_url)
    assert (done.complaint, "> correct\n" in done.out, "hush" in done.out) == (None, True, False)


@pytest.fixture
def guarded(sqlite_api):
    """The service behind a proxy that asks for the password of ann."""
    with relay(sqlite_api, authorization="Basic " + b64encode(b"ann:hush").decode()) as proxy:
        yield proxy


def test_behind_a_password_no_seat_is_taken_that_could_not_be_played(typing, play, guarded):
    assert "asks for a password; write --server as" in play(guarded.url).complaint
    assert play(guarded.url.replace("//", "//ann:hush@")).out.endswith("> correct\n")
    assert "use MASTERMIND_PLAYER_KEY" in race_with_a_password(typing, guarded.url).complaint
    assert not any(path.endswith("/entrants") for path in guarded.asked)


def test_behind_a_password_a_player_can_race(typing, sqlite_api, guarded, monkeypatch):
    monkeypatch.setenv("MASTERMIND_PLAYER_KEY", sqlite_api.post("/players").json()["player_key"])
    assert "> correct\n" in race_with_a_password(typing, guarded.url).out


def test_a_link_of_the_page_works_as_the_address(play, sqlite_api):
    assert play(sqlite_api.base_url.join("/#solver")).out.endswith("> correct\n")
