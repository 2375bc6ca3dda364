"""Live updates of matches and challenges."""

import time
from contextlib import ExitStack

import httpx
import pytest
from sqlalchemy import text

from mastermind.service import feed
from tests.calls import another_program, challenge, join, play, refused, sql
from tests.races import Race, first, watching
from tests.servers import serving, until


def test_a_match_s_stream_sends_the_whole_state_after_each_change(api):
    race = Race(api, show_replies=True)
    with watching(api, race.path) as events:
        assert next(events) == race.state()
        for change in (lambda: race.join("Zoë"), race.end, lambda: race.post("rematch")):
            change()
            assert next(events) == race.state()
        api.delete(race.path, headers=race.owner)
        assert list(events) == ["deleted"]


def test_a_challenge_s_stream_follows_its_results(api):
    path, owner = challenge(api)
    with watching(api, path) as events:
        assert next(events)["played"] == 0
        game = join(api, path, "AABN", player="Zoë")
        assert next(events) == api.get(f"{path}/results").json()
        api.delete(game)
        assert (event := next(events)) == api.get(f"{path}/results").json()
        assert (event["solved"], event["scoreboard"]) == (1, [])
        api.delete(path, headers=owner)
        assert list(events) == ["deleted"]
    refused(api.get(f"{path}/events"), 404, "challenge_not_found")


def test_changes_close_together_share_a_message(sqlite_api):
    race = Race(sqlite_api, players=["Zoë"], max_guesses=200)
    game = race.play("Zoë")
    began = time.monotonic()
    with watching(sqlite_api, race.path) as events:
        play(sqlite_api, game, *[race.miss(game)] * 100)
        messages = 1
        while next(events)["standings"][0]["turns"] < 100:
            messages += 1
        assert messages <= 1 + 5 * (time.monotonic() - began)


def test_a_second_watcher_starts_from_the_present(sqlite_api):
    race = Race(sqlite_api)
    with watching(sqlite_api, race.path) as early:
        race.join("Zoë")
        with watching(sqlite_api, race.path) as late:
            assert next(late) == race.state()
        race.join("Kai")
        assert first(early, lambda match: len(match["standings"]) == 2)


def test_a_stream_ends_the_match_at_its_deadline_with_no_request(api):
    race = Race(api, time_limit_seconds=60)
    with watching(api, race.path) as events:
        assert next(events)["status"] == "in_progress"
        api.clock.advance(60)
        assert next(events)["status"] == "ended"


def test_headers_head_and_heartbeat(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.1)
    with serving(tmp_path / "games.db") as api:
        race = Race(api)
        head = api.head(f"{race.path}/events", headers={"Origin": "https://example.org"})
        assert head.headers["Content-Type"].startswith("text/event-stream")
        assert head.headers["X-Accel-Buffering"] == "no"
        assert head.headers["Access-Control-Allow-Origin"] == "*"
        with watching(api, race.path) as events:
            assert [next(events) for _ in range(3)] == [race.state(), "heartbeat", "heartbeat"]


def test_a_stream_outlasts_a_fault_and_catches_up(database, caplog):
    with serving(database) as api:
        race = Race(api)
        with watching(api, race.path) as events:
            next(events)
            sql(database, "ALTER TABLE matches RENAME TO elsewhere")
            until(lambda: "Live updates are waiting" in caplog.text)
            sql(database, "ALTER TABLE elsewhere RENAME TO matches")
            race.join("Zoë")
            assert next(events) == race.state()
        assert race.id not in caplog.text


@pytest.mark.parametrize(
    ("limit", "status", "code", "other"),
    [
        ("MAX_STREAMS_PER_CLIENT", 429, "too_many_streams", 200),
        ("MAX_STREAMS_PER_WORKER", 503, "unavailable", 503),
    ],
)
def test_streams_are_limited(tmp_path, monkeypatch, limit, status, code, other):
    monkeypatch.setattr(feed, limit, 2)
    one, another = ({"X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2"))
    with serving(tmp_path / "games.db") as api:
        path = Race(api).path
        with ExitStack() as stack:
            for _ in range(2):
                stack.enter_context(watching(api, path, headers=one))
            refused(api.get(f"{path}/events", headers=one), status, code)
            assert api.head(f"{path}/events", headers=another).status_code == other
        until(lambda: api.head(f"{path}/events", headers=one).status_code == 200)


def test_a_locked_match_past_its_deadline_holds_up_no_other_stream(postgres):
    with serving(database := postgres.new_database()) as api:
        stuck, other = Race(api, time_limit_seconds=60), Race(api)
        with watching(api, stuck.path) as stuck_events, watching(api, other.path) as events:
            with another_program(database) as program:
                program.execute(
                    text("SELECT 1 FROM matches WHERE id = :id FOR UPDATE"), {"id": stuck.id}
                )
                api.clock.advance(60)
                for count, player in enumerate(["Zoë", "Kai"], 1):
                    other.join(player)
                    assert first(
                        events, lambda match, count=count: len(match["standings"]) == count
                    )
            assert first(stuck_events, lambda match: match["status"] == "ended")


def test_a_fault_in_mid_stream_starts_no_second_reply(sqlite_api, monkeypatch, caplog):
    async def faulty_messages(watcher):
        yield watcher.channel.message
        raise KeyError(race.id)

    race = Race(sqlite_api)
    monkeypatch.setattr(feed.Watcher, "messages", faulty_messages)
    with watching(sqlite_api, race.path) as events:
        assert next(events) == race.state()
        with pytest.raises(httpx.RemoteProtocolError):
            next(events)
    assert "Internal error: KeyError" in caplog.text
    assert race.id not in caplog.text
