"""What one connection may send, and how long it may take."""

import time
from email.utils import parsedate_to_datetime

import pytest

from mastermind.service import feed
from mastermind.web import limits, protocol
from tests.calls import created, guess, locked, played, refused, start
from tests.races import Race
from tests.servers import serving, until
from tests.wire import HEALTH, Wire, get, post

OPEN_HEAD = HEALTH.removesuffix(b"\r\n")
LARGE_FILE = "/static-offline-docs/swagger-ui-bundle.js"
CHUNKED = b"POST /games HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def own_api(tmp_path_factory):
    """Not the shared one, since these tests lock the database and need deadlines checked often."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(protocol, "CHECK_EVERY_SECONDS", 0.02)
        patch.setattr(protocol, "LINGER_SECONDS", 0.05)
        with serving(tmp_path_factory.mktemp("protocol") / "games.db") as api:
            yield api


def last_reply(wire):
    reply = wire.reply()
    assert parsedate_to_datetime(reply.headers["Date"])
    assert reply.headers["Connection"] == "close"
    assert wire.reply() is None
    return reply


def head_of(size):
    """Its path, and its headers' names and values, have this many bytes."""
    return OPEN_HEAD + b"X: " + b"a" * (size - len("/healthHosttestX")) + b"\r\n\r\n"


def test_a_head_may_have_64_kib_and_not_a_byte_more(own_api):
    with Wire(own_api) as wire:
        for _ in range(2):  # each request counts by itself
            wire.send(head_of(65_536))
            assert wire.reply().status_code == 200
        wire.send(head_of(65_537))
        assert "64 KiB" in refused(last_reply(wire), 431, "head_too_large")


def test_a_head_may_have_2000_fields(own_api):
    with Wire(own_api, OPEN_HEAD + b"a: b\r\n" * 1999 + b"\r\n") as wire:
        assert wire.reply().status_code == 200
        wire.send(OPEN_HEAD + b"a: b\r\n" * 2000 + b"\r\n")
        refused(last_reply(wire), 431, "head_too_large")


@pytest.mark.parametrize(
    ("opening", "repeated", "status", "code"),
    [
        (OPEN_HEAD, b"a: b\r\n", 431, "head_too_large"),
        (OPEN_HEAD + b"Cookie: ", b"a", 431, "head_too_large"),
        (b"GET /", b"a", 431, "head_too_large"),
        (b"", b"\r\n", 431, "head_too_large"),
        (CHUNKED + b"0\r\n", b"a: b\r\n", 431, "head_too_large"),
        (CHUNKED + b"0\r\nTrailer: ", b"a", 413, "body_too_large"),
        (CHUNKED + b"1;extension=", b"a", 413, "body_too_large"),
    ],
)
def test_nothing_may_be_endless(own_api, opening, repeated, status, code):
    with Wire(own_api, opening + repeated * (600_000 // len(repeated))) as wire:
        refused(last_reply(wire), status, code)


def test_a_body_may_have_2000_chunks(own_api):
    def chunked(size):
        body = b"number_of_letters=6&pattern_length=4".ljust(size)
        return CHUNKED + b"".join(b"1\r\n%c\r\n" % byte for byte in body) + b"0\r\n\r\n"

    with Wire(own_api) as wire:
        for _ in range(2):
            wire.send(chunked(2000))
            assert created(wire.reply())["pattern_length"] == 4
        wire.send(chunked(2001))
        assert "2,000 chunks" in refused(last_reply(wire), 413, "body_too_large")


def test_a_body_longer_than_its_length_costs_no_turn(own_api):
    game = start(own_api)
    with Wire(own_api, post(f"{game}/guesses", "guess=AAAA&x=1", length=10)) as wire:
        refused(last_reply(wire), 400, "malformed_request")
    assert created(guess(own_api, game, "BBBB"))["turn"] == 1


def test_a_guess_that_is_played_gets_its_reply_whatever_follows(own_api):
    game = start(own_api)
    with locked(own_api.database):
        wire = Wire(own_api).deliver(post(f"{game}/guesses", "guess=AAAA")).deliver(b"&x=1")
    with wire:
        assert wire.statuses() == [201]
    with Wire(own_api, post(f"{game}/guesses", "guess=BBBB") + b"GET / HTTP/9\r\n\r\n") as wire:
        assert wire.statuses() == [201]
    assert played(own_api, game) == ["AAAA", "BBBB"]


def test_a_bad_request_behind_others_is_not_played_and_they_are_answered(own_api):
    game = start(own_api)
    good, bad = (post(f"{game}/guesses", body, 10) for body in ("guess=AAAA", "guess=BBBB&x=1"))
    with Wire(own_api, good + HEALTH + bad) as wire:
        assert wire.statuses() == [201, 200]
    assert played(own_api, game) == ["AAAA"]


@pytest.mark.parametrize(("size", "answered"), [(10, 51), (9000, 3)])
def test_a_long_pipeline_is_answered_in_order_as_far_as_it_is_played(own_api, size, answered):
    game = start(own_api)
    with Wire(own_api, post(f"{game}/guesses", "guess=AAAA".ljust(size)) * (answered + 2)) as wire:
        turns = [created(wire.reply())["turn"] for _ in range(answered - 1)]
        assert [*turns, created(last_reply(wire))["turn"]] == list(range(1, answered + 1))
    assert len(played(own_api, game)) == answered


def test_short_pipelines_may_follow_each_other_without_end(own_api):
    with Wire(own_api) as wire:
        for _ in range(10):
            wire.send(head_of(2000) * 3)
            assert [wire.reply().status_code for _ in range(3)] == [200] * 3


def test_a_stream_ends_with_its_client_though_a_request_waits_behind_it(own_api, monkeypatch):
    monkeypatch.setattr(feed, "MAX_STREAMS_PER_WORKER", 1)
    path = f"{Race(own_api).path}/events"
    with Wire(own_api, get(path) + HEALTH) as wire:
        assert b" 200 " in wire.incoming.readline()
        assert own_api.head(path).status_code == 503
    until(lambda: own_api.head(path).status_code == 200)


@pytest.mark.parametrize("sent", [0, 20, -5])
def test_a_request_that_does_not_arrive_in_time(own_api, monkeypatch, sent):
    game = start(own_api)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "REQUEST_SECONDS", 0.1)
        with Wire(own_api, post(f"{game}/guesses", "guess=AAAA     ")[:sent]) as wire:
            assert "10 seconds" in refused(last_reply(wire), 408, "request_timeout")
    assert played(own_api, game) == []


def test_a_trickle_does_not_put_off_the_deadline(own_api, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.2)
    with Wire(own_api, OPEN_HEAD) as wire:
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(1000):
                wire.send(b"a: b\r\n")
                time.sleep(0.02)
        refused(wire.reply(), 408, "request_timeout")


def test_waiting_for_a_reply_or_between_requests_is_not_lateness(own_api, monkeypatch):
    game = start(own_api)
    with Wire(own_api, HEALTH) as idle:
        assert idle.reply().status_code == 200
        with locked(own_api.database):
            waiting = Wire(own_api).deliver(post(f"{game}/guesses", "guess=AAAA") + OPEN_HEAD)
            monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.3)
            time.sleep(0.6)
            waiting.send(b"\r\n")
        idle.send(HEALTH)
        with waiting:
            assert [each.reply().status_code for each in (idle, waiting, waiting)] == [
                200,
                201,
                200,
            ]


def test_a_quiet_stream_is_neither_late_nor_idle(own_api, monkeypatch):
    race = Race(own_api)
    with own_api.stream("GET", f"{race.path}/events") as stream:
        messages = (line for line in stream.iter_lines() if line.startswith("data:"))
        next(messages)
        with monkeypatch.context() as patch:
            patch.setattr(limits, "REQUEST_SECONDS", 0)
            patch.setattr(limits, "UNREAD_RESPONSE_SECONDS", 0)
            time.sleep(0.2)
        race.join("Zoë")
        assert "Zoë" in next(messages)


def test_a_client_that_never_reads_is_cut_off(own_api, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_RESPONSE_SECONDS", 0.1)
    with Wire(own_api, get(LARGE_FILE) * 5000) as wire:
        until(lambda: is_broken(wire))


def is_broken(wire):
    try:
        wire.send(HEALTH)
    except ConnectionError:
        return True
    return False
