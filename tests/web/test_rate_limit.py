"""All requests come from loopback, as from a proxy; other addresses are only named in a header."""

import pytest

from mastermind.settings import Rate
from mastermind.web.middleware.rate_limit import MOST_CLIENTS, Buckets, with_mapped_twins
from tests.calls import refused
from tests.servers import serving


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


def test_an_ipv4_proxy_is_trusted_on_a_socket_that_takes_both_kinds():
    assert with_mapped_twins(["127.0.0.0/8", "::1/128"])[2:] == ["::ffff:127.0.0.0/104"]


def test_buckets_refill_and_are_bounded():
    buckets = Buckets(2, "minute", "request")
    assert [buckets.take("a", now) for now in (0, 0, 0, 15, 30, 30)] == [0, 0, 30, 15, 0, 30]
    assert [buckets.take("a", 9999) for _ in range(3)] == [0, 0, 30]
    for client in range(2 * MOST_CLIENTS):
        buckets.take(str(client), 9999)
    assert len(buckets.levels) == MOST_CLIENTS
