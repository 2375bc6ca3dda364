"""All requests come from loopback, as from a proxy; other addresses are only named in a header."""

import sys
from contextlib import ExitStack

import httpx
import pytest

from mastermind.settings import Rate, read_proxies
from mastermind.web.middleware.rate_limit import MAX_CLIENTS, Buckets
from tests.calls import refused
from tests.servers import Service, serving, until


def statuses(api, forwarded_for, path="/games/none", times=1):
    headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
    return [api.get(path, headers=headers).status_code for _ in range(times)]


@pytest.fixture
def limited(tmp_path):
    with serving(tmp_path / "games.db", rate_limit=Rate(20, "hour")) as api:
        yield api


def test_each_address_has_its_own_limit(limited):
    assert statuses(limited, "192.0.2.1", times=21) == [404] * 20 + [429]
    assert statuses(limited, "192.0.2.2") == [404]
    headers = {"X-Forwarded-For": "192.0.2.1", "Origin": "https://example.org"}
    reply = limited.get("/daily", headers=headers)
    assert "20 requests per hour" in refused(reply, 429, "rate_limited")
    assert 1 <= int(reply.headers["Retry-After"]) <= 180
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert statuses(limited, "192.0.2.1", "/health/") == [200]
    for disguise in ("127.0.0.1, 192.0.2.1", "192.0.2.9, 192.0.2.1", "::ffff:192.0.2.1"):
        assert statuses(limited, disguise) == [429]


def test_coach_calls_count_apart_against_a_tenth(limited):
    assert statuses(limited, "192.0.2.1", "/games/none/hint", 3) == [404, 404, 429]
    for path in ("/games/none/review/", "/games/none/remaining", "/hints"):
        assert statuses(limited, "192.0.2.1", path) == [429]
    assert statuses(limited, "192.0.2.1", times=20) == [404] * 20


def test_loopback_is_exempt_and_junk_is_one_client(limited):
    assert statuses(limited, None, times=25) == [404] * 25
    assert [statuses(limited, f"junk-{n}") for n in range(21)][-2:] == [[404], [429]]


@pytest.mark.parametrize("settings", [{"trusted_proxies": ()}, {"rate_limit": None}])
def test_an_untrusted_header_or_no_limit(tmp_path, settings):
    with serving(tmp_path / "games.db", **{"rate_limit": Rate(1, "hour")} | settings) as api:
        assert statuses(api, "192.0.2.1", times=3) == [404] * 3


def test_an_ipv4_proxy_is_trusted_in_the_form_that_a_socket_of_both_kinds_gives(limited):
    assert statuses(limited, "192.0.2.1", times=20) == [404] * 20
    assert statuses(limited, "192.0.2.1, ::ffff:127.0.0.1") == [429]


def test_buckets_refill_and_are_bounded():
    buckets = Buckets(2, "minute", "request")
    assert [buckets.take("a", now) for now in (0, 0, 0, 15, 30, 30)] == [0, 0, 30, 15, 0, 30]
    assert [buckets.take("a", 9999) for _ in range(3)] == [0, 0, 30]
    for client in range(2 * MAX_CLIENTS):
        buckets.take(str(client), 9999)
    assert len(buckets.levels) == MAX_CLIENTS


def test_an_ipv6_network_is_one_client(limited):
    rotating = [statuses(limited, f"2001:db8:0:1:{n:x}::{n:x}")[0] for n in range(21)]
    assert rotating == [404] * 20 + [429]
    assert statuses(limited, "[2001:db8:0:1::ffff]:4711") == [429]
    assert statuses(limited, "2001:db8:0:2::1") == [404]


@pytest.mark.parametrize("proxies", ["127.0.0.1, 10.0.0.0/8", "*"])
@pytest.mark.parametrize("claim", ["127.0.0.1", "::1", "127.0.0.1, 10.0.0.7"])
def test_a_forwarded_loopback_address_is_not_exempt(tmp_path, proxies, claim):
    settings = {"rate_limit": Rate(1, "hour"), "trusted_proxies": read_proxies(proxies)}
    with serving(tmp_path / "games.db", **settings) as api:
        assert statuses(api, claim, times=2) == [404, 429]


def test_a_proxy_on_a_unix_socket_is_trusted_like_one_on_loopback(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    command = [sys.executable, "-m", "uvicorn", "mastermind.asgi:app", "--uds", "games.sock"]
    service = Service(None, command=command, MASTERMIND_RATE_LIMIT="2/hour")
    transport = httpx.HTTPTransport(uds="games.sock")
    with ExitStack() as stack:
        stack.callback(service.__exit__)
        api = stack.enter_context(httpx.Client(base_url="http://localhost", transport=transport))
        until(lambda: "running on unix socket" in service.log, 60)
        assert statuses(api, "192.0.2.1", times=3) == [404, 404, 429]
        assert statuses(api, "192.0.2.2") == [404]


@pytest.mark.parametrize(
    ("settings", "headers", "warning"),
    [
        ({"trusted_proxies": ()}, {"X-Forwarded-For": "192.0.2.1"}, "not a trusted proxy"),
        ({}, {"X-Real-IP": "192.0.2.1"}, "does not send X-Forwarded-For"),
        ({}, {"Forwarded": "for=192.0.2.1"}, "does not send X-Forwarded-For"),
        ({"rate_limit": Rate(1, "hour")}, {}, "loopback is exempt"),
        ({"trusted_proxies": read_proxies("*")}, {}, "trusts every address"),
        ({}, {}, None),
        ({}, {"X-Forwarded-For": "192.0.2.1", "X-Real-IP": "192.0.2.1"}, None),
    ],
)
def test_a_setup_that_defeats_the_limit_is_logged_once(
    tmp_path, caplog, settings, headers, warning
):
    with serving(tmp_path / "games.db", **settings) as api:
        for _ in range(3):
            assert api.get("/games/none", headers=headers).status_code == 404
    assert [warning in message for message in caplog.messages] == ([True] if warning else [])
    assert "192.0.2.1" not in caplog.text
