"""Races that people leave: withdrawal, the idle limit and the open rematch."""

import pytest

from mastermind.service import games, transactions
from tests.calls import created, guess, id_of, play, refused
from tests.races import Race, first, seconds, watching
from tests.servers import serving

PAIR = ["Zoë", "Kai"]
JOIN_KEY = "0f8fad5b-d9cb-469f"


def seconds_left(race):
    return seconds(race.state()["ends_at"]) - race.api.clock()


def test_a_withdrawal_resigns_the_round_and_the_match_waits_no_longer(api):
    race = Race(api, players=PAIR, rounds=3)
    race.solve("Kai", turns=2)
    game = race.play("Kai")
    play(api, game, race.miss(game))
    left = race.withdraw("Kai")
    assert race.withdraw("Kai") == left == race.state()
    assert race.standings("player", "state", "removed", "score", "turns") == [
        ("Kai", "withdrew", False, 14, 3),
        ("Zoë", "waiting", False, 18, 0),
    ]
    assert api.get(game).json().items() >= {"status": "resigned", "pattern": None}.items()
    refused(guess(api, game, race.pattern(game)), 409, "game_over")
    refused(race.post("games", "Kai"), 409, "no_rounds_left")
    for _ in range(3):
        race.solve("Zoë")
    assert race.state().items() >= {"end_reason": "finished", "winners": ["Zoë"]}.items()
    race.check_standings()


def test_a_withdrawal_that_ended_the_match_can_be_repeated(api):
    race = Race(api).join(*PAIR)
    race.solve("Zoë"), race.play("Kai")
    ended = race.withdraw("Kai")
    assert (ended["status"], race.withdraw("Kai")) == ("ended", ended)
    refused(race.post("withdraw", "Zoë"), 409, "match_over")


def test_whoever_has_taken_no_round_frees_an_open_seat(api):
    race = Race(api, seats=3)
    seat = race.keys["Ana"] = created(race.ask_to_join("Ana", JOIN_KEY))["entrant_key"]
    known = {"If-None-Match": race.join(*PAIR).api.get(race.path).headers["ETag"]}
    assert [line["player"] for line in race.withdraw("Ana")["standings"]] == PAIR
    assert api.get(race.path, headers=known).status_code == 200
    for call in ("withdraw", "games"):
        refused(race.post(call, "Ana"), 403, "not_entrant")
    refused(race.remove("Ana"), 404, "entrant_not_found")

    # The same join is now a new one, which needs a free seat and name like any other.
    refused(race.join("ANA").ask_to_join("Ana", JOIN_KEY), 409, "match_full")
    race.remove("ANA")
    assert created(race.ask_to_join("Ana", JOIN_KEY))["entrant_key"] == seat
    for player in [*PAIR, "Ana"]:
        race.solve(player)
    assert [game["player"] for game in race.check_standings()] == ["Ana", *PAIR]


def test_only_the_owner_withdraws_someone_else(api):
    race = Race(api, players=["Ann Lee", "Kai"])
    path, kai = f"{race.path}/withdraw", {"Authorization": f"Bearer {race.keys['Kai']}"}
    refused(api.post(path, json={"player": "Kai"}), 403, "not_entrant")
    refused(api.post(path, json={"player": "Ann Lee"}, headers=kai), 403, "not_owner")
    refused(api.post(path, headers=race.owner), 422, "invalid_request", "player")
    refused(race.remove("Ann"), 404, "entrant_not_found")
    assert race.remove("annlee").status_code == 200
    assert api.post(path, json={"player": "Kai"}, headers=kai).status_code == 200
    assert race.standings("state", "removed") == [("withdrew", False), ("withdrew", True)]


def test_a_host_who_stops_the_match_is_no_winner(api):
    race = Race(api, seats=3).join(*PAIR, "Ana")
    race.solve("Zoë", turns=3), race.play("Kai")
    assert race.standings("state") == [("finished",), ("playing",), ("waiting",)]
    assert race.end().items() >= {"end_reason": "owner", "winners": []}.items()
    assert race.standings("state") == [("finished",), ("cut_off",), ("cut_off",)]


def test_every_sign_of_life_starts_the_idle_limit_anew(api):
    api.clock.set("2026-06-01T12:00:00Z")
    race = Race(api, seats=4, idle_limit_seconds=90, time_limit_seconds=1000).join(*PAIR, "Ana")
    game = race.play("Kai")
    assert seconds_left(race) == 1000
    miss = race.miss(game)
    signs = [
        lambda: race.solve("Zoë"),
        lambda: race.withdraw("Ana"),
        lambda: guess(api, game, miss, key="k"),
        lambda: race.post("games", "Kai"),
        lambda: api.post(f"{game}/resign"),
        lambda: race.join("Bo"),
        lambda: race.play("Bo"),
    ]
    for sign in signs:
        etag = api.get(race.path).headers["ETag"]
        api.clock.advance(80), sign()
        assert seconds_left(race) == 90
        assert api.get(race.path).headers["ETag"] != etag

    # Neither a retry nor someone who has finished can hold the match open.
    api.clock.advance(80)
    guess(api, game, miss, key="k"), race.post("games", "Zoë", round=1), race.withdraw("Zoë")
    assert seconds_left(race) == 10
    api.clock.advance(3600)
    state = race.state()
    assert (state["end_reason"], state["ended_at"]) == ("idle", state["ends_at"])
    assert state["winners"] == ["Zoë"]
    race.check_standings()


def test_a_guess_in_time_beats_a_request_that_has_seen_the_old_deadline_pass(api, monkeypatch):
    async def end_after_a_guess(service, passed):
        api.clock.advance(-2)  # as on another worker, where it has waited in the queue
        await games.play(service, id_of(game), miss)
        await end_at_deadline(service, passed)

    api.clock.set("2026-06-01T12:00:00Z")
    race, end_at_deadline = (
        Race(api, idle_limit_seconds=60).join(*PAIR),
        transactions.end_at_deadline,
    )
    miss = race.miss(game := race.play("Kai"))
    race.solve("Zoë"), api.clock.advance(61)
    monkeypatch.setattr(transactions, "end_at_deadline", end_after_a_guess)
    assert race.standings("state", "turns") == [("finished", 1), ("playing", 1)]


def test_the_idle_limit_passes_while_the_service_is_down(database):
    with serving(database) as api:
        race = Race(api, idle_limit_seconds=60).join(*PAIR)
        game = race.play("Kai")
        solved = api.get(race.solve("Zoë")).json()
    with serving(database) as race.api:
        race.api.clock.advance(3600)
        refused(guess(race.api, game, race.pattern(game)), 409, "game_over")
        state = race.state()
    assert state["end_reason"] == "idle"
    assert seconds(state["ended_at"]) - seconds(solved["ended_at"]) == pytest.approx(60)


def test_a_stream_shows_a_freed_seat_and_the_idle_end_unprompted(api):
    race = Race(api, seats=3, idle_limit_seconds=60).join(*PAIR, "Ana")
    race.solve("Zoë")
    with watching(api, race.path) as events:
        next(events), race.withdraw("Ana")
        running = first(events, lambda state: len(state["standings"]) == 2)
        api.clock.advance(61)
        ended = first(events, lambda state: state["status"] == "ended")
    assert (ended["end_reason"], ended["ended_at"]) == ("idle", running["ends_at"])


def test_an_open_rematch_is_for_those_who_come(api):
    race = Race(api, players=[*PAIR, "Ana"], idle_limit_seconds=90)
    race.end()
    again, repeat = created(race.post("rematch", "Kai", open=True)), race.post("rematch", "Zoë")
    assert (repeat.status_code, repeat.json()) == (200, again)
    wanted = {"seats": 3, "players": None, "standings": [], "idle_limit_seconds": 90}
    assert again.items() >= wanted.items()
    race.path = f"/matches/{again['id']}"
    refused(race.post("games", "Kai"), 403, "not_entrant")
    race.join("Latecomer", "Kai").solve("Kai")
    assert race.end()["end_reason"] == "owner"
