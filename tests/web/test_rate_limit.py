"""All requests come from loopback, as from a proxy; other addresses are only named in a header."""

import sys
from contextlib import ExitStack
from functools import partial

import httpx
import pytest

from mastermind.domain.refusals import Unavailable
from mastermind.settings import Rate, read_proxies
from mastermind.web import costs
from mastermind.web.costs import MAX_CLIENTS, Buckets
from mastermind.web.middleware import holding, rate_limit
from tests.calls import SETTINGS, at_once, challenge, created, join, refused, start
from tests.races import SETTINGS as MATCH_SETTINGS
from tests.races import Race
from tests.servers import Service, serving, until
from tests.web.test_histories import game_of
from tests.wire import Wire

OUTSIDE = {"X-Forwarded-For": "192.0.2.1"}
ROSTER = [f"Player {number}" for number in range(200)]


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
    for path in ("/games/none/review/", "/games/none/remaining"):
        assert statuses(limited, "192.0.2.1", path) == [429]
    assert limited.post("/hints", headers=OUTSIDE).status_code == 429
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


def test_buckets_refill_keep_debts_and_are_bounded(monkeypatch):
    monkeypatch.setattr(costs, "monotonic", lambda: now)
    now, buckets = 0, Buckets(2, 60)
    assert (buckets.charge("a", 5), buckets.seconds_until("a", 1)) == (-3, 120)
    now = 90
    assert buckets.seconds_until("a", 1) == pytest.approx(30)
    now = 9999
    assert (buckets.seconds_until("a", 1), buckets.charge("a", 1)) == (0, 1)
    assert Buckets(2, 60, most_debt=1).charge("a", 100) == -1
    for client in range(2 * MAX_CLIENTS):
        buckets.charge(str(client), 1)
    assert len(buckets.levels) == MAX_CLIENTS


@pytest.fixture
def cost_of(sqlite_api, monkeypatch):
    """Makes a request from outside, and returns how many it counted as."""
    charges = []

    def charge(buckets, client, cost):
        if client == "192.0.2.1" and buckets.size == 6000:
            charges.append(cost)
        return buckets.size

    def cost_of(method, path, status, headers=None, **request):
        charges.clear()
        response = sqlite_api.request(method, path, headers=OUTSIDE | (headers or {}), **request)
        assert response.status_code == status, response.text
        sqlite_api.get("/health")  # by now the request has ended, and all of it is charged
        return sum(charges)

    monkeypatch.setattr(Buckets, "charge", charge)
    return cost_of


def test_ordinary_calls_count_as_one(sqlite_api, cost_of):
    game = start(sqlite_api, *["AAAA"] * 20)
    headers = {"Idempotency-Key": "k" * 64, "Cookie": "c" * 2000}
    assert cost_of("POST", "/games", 201, json=SETTINGS | {"letters": "A-N"}) == 1
    assert cost_of("POST", f"{game}/guesses", 201, headers, json={"guess": list("AABB")}) == 1
    assert cost_of("POST", f"{game}/guesses", 201, content=iter([b"guess=", b"AABB"])) == 1
    assert cost_of("GET", game, 200) == 1


def test_the_standings_of_a_class_cost_little(sqlite_api, cost_of):
    race = Race(sqlite_api, players=ROSTER[:60], show_replies=True)
    assert cost_of("GET", race.path, 200) < 2
    assert cost_of("GET", Race(sqlite_api, players=ROSTER).path, 200) > 68


def test_what_is_sent_or_received_counts(sqlite_api, cost_of):
    assert 200 < cost_of("POST", "/games", 422, content=" " * 60_000) < 240
    assert 200 < cost_of("POST", "/hints", 422, content=" " * 60_000) < 240
    assert 100 < cost_of("POST", "/games", 422, content=iter([b" "] * 1000)) < 150
    assert 100 < cost_of("GET", "/none", 404, {f"h{n}": "1" for n in range(1000)}) < 150
    game, _ = game_of(sqlite_api, 1000)
    size = len(sqlite_api.get(game).content)
    assert cost_of("GET", game, 200) == pytest.approx(
        1 + (size / 1024 - 16) / 8 + (size / 1024 - 64)
    )


def test_what_is_stored_counts(sqlite_api, cost_of):
    game = start(sqlite_api, pattern_length=100, pattern="B" * 100)
    long_key = {"Idempotency-Key": "k" * 255}
    assert cost_of("POST", f"{game}/guesses", 201, long_key, json={"guess": "A" * 100}) == 3
    roster = MATCH_SETTINGS | {"players": ROSTER}
    assert cost_of("POST", "/matches", 201, json=roster) > 120
    race = Race(sqlite_api, players=ROSTER)
    race.end()
    assert cost_of("POST", f"{race.path}/rematch", 201, race.owner) > 120
    assert 68 < cost_of("POST", f"{race.path}/rematch", 200, race.owner) < 100


def test_a_qr_code_counts_by_its_length(cost_of):
    assert 100 < cost_of("POST", "/qr-codes", 200, json={"text": "a" * 500}) < 110


def test_a_player_s_game_counts_more_only_in_a_contest(sqlite_api, cost_of):
    key = {"Player-Key": created(sqlite_api.post("/players", json={"name": "Zoë"}))["player_key"]}
    games = f"{challenge(sqlite_api)[0]}/games"
    league = created(sqlite_api.post("/leagues", json=MATCH_SETTINGS))
    assert cost_of("POST", "/games", 201, key | {"Idempotency-Key": "k" * 36}, json=SETTINGS) == 1
    assert cost_of("POST", games, 201, json={"player": "Ada"}) == 1
    assert cost_of("POST", games, 201, key) == 3
    assert cost_of("POST", games, 200, key) == 1
    assert cost_of("POST", f"/leagues/{league['id']}/games", 201, key) == 3


def test_removing_a_name_counts_by_the_size_of_the_challenge(sqlite_api, cost_of, monkeypatch):
    monkeypatch.setattr("mastermind.web.routes.challenges.NAMES_PER_REQUEST", 1)
    path, owner = challenge(sqlite_api)
    for player in ("Ada", "Bob", "Cy"):
        join(sqlite_api, path, "AABN", player=player)
    assert cost_of("POST", f"{path}/withdraw", 200, owner, json={"player": "Bob"}) == 150 + 3


def test_a_call_that_costs_more_than_the_allowance_is_served_and_leaves_a_debt(limited):
    roster = MATCH_SETTINGS | {"players": ROSTER}
    created(limited.post("/matches", json=roster, headers=OUTSIDE))
    for path in ("/daily", "/games/none/hint"):
        response = limited.get(path, headers=OUTSIDE)
        refused(response, 429, "rate_limited")
        assert int(response.headers["Retry-After"]) > 3600


def test_calls_that_are_charged_afterwards_cannot_all_get_in_first(limited):
    race = Race(limited, players=ROSTER)
    end = partial(limited.post, f"{race.path}/end", headers=race.owner | OUTSIDE)
    served = [response.status_code for response in at_once([end] * 12)]
    assert 1 <= served.count(200) <= rate_limit.STANDINGS_AT_ONCE
    assert set(served) == {200, 429}


def test_files_use_none_of_the_allowance_and_a_flood_is_only_slowed(tmp_path, monkeypatch):
    waits, hold = [], holding.hold
    monkeypatch.setattr(
        holding, "hold", lambda *request: waits.append(request[2]) or hold(*request)
    )
    monkeypatch.setattr(rate_limit, "PACED_PER_SECOND", 4)
    monkeypatch.setattr(costs, "monotonic", lambda: 0)
    preflight = OUTSIDE | {"Origin": "https://a.example", "Access-Control-Request-Method": "POST"}
    with serving(tmp_path / "games.db", rate_limit=Rate(1, "hour")) as api:
        assert statuses(api, "192.0.2.1", "/health", 4) == [200] * 4
        assert waits == []
        assert api.options("/games", headers=preflight).status_code == 200
        for path in ("/health", "/", "/docs", "/static-offline-docs/swagger-ui.css"):
            assert statuses(api, "192.0.2.1", path) == [200]
        assert waits[:2] == [0.25, 0.5]
        assert len(waits) == 5
        assert statuses(api, "192.0.2.1", times=2) == [404, 429]


def test_a_503_is_held_back_only_for_a_full_queue(sqlite_api, monkeypatch):
    held, game = [], start(sqlite_api)

    async def hold(scope, receive):
        held.append(scope["path"])

    async def database_is_away(*_):
        raise Unavailable

    monkeypatch.setattr("mastermind.web.middleware.fallbacks.hold", hold)
    monkeypatch.setattr("mastermind.storage.writer.QUEUE_LIMIT", 0)
    monkeypatch.setattr("mastermind.storage.store.Store.read", database_is_away)
    refused(sqlite_api.post(f"{game}/resign"), 503, "unavailable")
    refused(sqlite_api.get(game), 503, "unavailable")
    assert held == [f"{game}/resign"]


def test_a_429_is_held_back_until_its_time_is_up_or_its_client_leaves(limited, monkeypatch):
    ended = []

    async def hold(*request):
        ended.append(await holding.hold(*request))

    monkeypatch.setattr("mastermind.web.middleware.fallbacks.hold", hold)
    assert statuses(limited, "192.0.2.1", times=21)[-1] == 429
    assert ended == [True]
    monkeypatch.setattr(holding, "HOLD_SECONDS", 600)
    with Wire(limited).deliver(b"GET /daily HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n"):
        assert statuses(limited, "192.0.2.2") == [404]
        assert ended == [True]
    until(lambda: ended == [True, False])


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
