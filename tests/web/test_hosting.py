"""What a host relies on: holding the start, removing someone, and the score over rematches."""

import pytest

from mastermind.domain import match_series
from tests.accounts import Player
from tests.calls import created, refused
from tests.races import Race, bearer, first, seconds, watching

PAIR = ["Zoë", "Kai"]


def won_by(race, winner):
    for player in race.keys:
        race.solve(player, turns=1 if player == winner else 2)
    assert race.state()["winners"] == [winner]
    return race


def test_public_replies_say_nothing_about_a_rival_s_pattern(sqlite_api):
    race = Race(sqlite_api, players=PAIR, show_replies=True, pattern_length=40)
    assert race.pattern(race.play("Zoë")) != race.pattern(race.play("Kai"))


def test_a_finisher_does_not_wait_long_for_two_who_walked_away(api):
    race = Race(api, seats=3, time_limit_seconds=3600, idle_limit_seconds=90).join(*PAIR, "Ana")
    race.play("Kai")
    assert not race.state()["idle_limit_running"]
    race.solve("Zoë")
    assert race.state()["idle_limit_running"]
    api.clock.advance(91)
    wanted = {"end_reason": "idle", "winners": ["Zoë"], "idle_limit_running": False}
    assert race.state().items() >= wanted.items()


def test_a_slow_friend_can_have_the_whole_day(sqlite_api):
    race = Race(sqlite_api, players=PAIR, time_limit_seconds=86_400, idle_limit_seconds=86_400)
    race.solve("Zoë")
    state = race.state()
    assert round(seconds(state["ends_at"]) - seconds(state["created_at"])) == 86_400


def test_a_class_can_join_before_the_teacher_starts_the_race(api):
    api.clock.set("2026-06-01T12:00:00Z")
    race = Race(api, seats=30, wait_for_owner=True, time_limit_seconds=3600, idle_limit_seconds=90)
    refused(race.join(*PAIR).post("games", "Zoë"), 409, "match_not_started")
    race.withdraw("Kai"), api.clock.advance(1800)
    with watching(api, race.path) as events:
        assert next(events).items() >= {"started": False, "status": "in_progress"}.items()
        started = race.post("start").json()
        assert first(events, lambda state: state["started"]) == started
    assert started["ends_at"] == "2026-06-01T13:30:00Z"
    api.clock.advance(3000)
    assert race.post("start").json() == started
    race.join("Latecomer").solve("Latecomer")
    assert race.state()["ends_at"] == "2026-06-01T13:21:30Z"
    ended = race.end()
    assert race.post("start").json() == ended
    assert not race.rematch().state()["started"]


def test_the_idle_limit_waits_for_the_start(api):
    api.clock.set("2026-06-01T12:00:00Z")
    race = Race(api, players=PAIR, wait_for_owner=True, idle_limit_seconds=90)
    assert not race.withdraw("Kai")["idle_limit_running"]
    api.clock.advance(600)
    wanted = {"idle_limit_running": True, "ends_at": "2026-06-01T12:11:30Z"}
    assert race.post("start").json().items() >= wanted.items()


def test_a_match_that_is_never_started_ends_at_its_time_limit(api):
    race = Race(api, wait_for_owner=True, time_limit_seconds=60)
    api.clock.advance(61)
    refused(race.post("start"), 409, "match_over")
    assert race.state().items() >= {"end_reason": "time_limit", "started": False}.items()


def test_a_removed_entrant_ranks_last_and_nobody_is_promoted(api):
    race = Race(api, seats=3).join("Rude", *PAIR)
    race.solve("Rude"), race.solve("Zoë", turns=2), race.play("Kai")
    removed = race.remove("rude").json()
    assert (removed["status"], race.remove("Rude").json()) == ("in_progress", removed)
    assert race.standings("rank", "player", "state", "removed") == [
        (1, "Zoë", "finished", False),
        (2, "Kai", "playing", False),
        (3, "Rude", "withdrew", True),
    ]
    assert race.withdraw("Kai").items() >= {"end_reason": "finished", "winners": []}.items()
    assert created(race.post("rematch"))["players"] == ["Zoë"]


def test_withdrawing_first_does_not_escape_a_removal(api):
    race = Race(api, players=PAIR, rounds=2, time_limit_seconds=60)
    race.solve("Kai"), race.withdraw("Kai"), api.clock.advance(61)
    assert race.state()["winners"] == ["Kai"]
    assert race.remove("Kai").json()["winners"] == []


def test_removing_a_loser_after_the_end_leaves_the_winner(api):
    race = won_by(Race(api, players=PAIR), "Zoë")
    before = api.get(race.path)
    after = race.remove("Kai").json()
    assert (after["winners"], after["ended_at"]) == (["Zoë"], before.json()["ended_at"])
    assert api.get(race.path).headers["ETag"] != before.headers["ETag"]


def test_the_series_follows_names_and_outlives_earlier_matches(api):
    one = won_by(Race(api).join("Ann Lee", "Kai"), "Ann Lee")
    assert one.series() == [("Ann Lee", 1), ("Kai", 0)]
    two = won_by(one.rematch(), "Kai")
    three = two.rematch(open=True)
    assert three.series() == [("Ann Lee", 1), ("Kai", 1)]
    three.keys.clear()
    won_by(three.join("Bo", "annlee"), "annlee")
    assert one.series() == [("Ann Lee", 1), ("Kai", 0)]
    for race in (one, two):
        assert api.delete(race.path, headers=race.owner).status_code == 204
    assert three.series() == [("annlee", 2), ("Kai", 1), ("Bo", 0)]


def test_removing_a_winner_takes_that_win_out_of_every_later_match(api):
    one = won_by(Race(api, players=PAIR), "Zoë")
    two = won_by(one.rematch(), "Zoë")
    three = two.rematch()
    etag = api.get(three.path).headers["ETag"]
    one.remove("Zoë"), one.remove("Zoë"), one.remove("Kai")
    assert [dict(race.series())["Zoë"] for race in (one, two, three)] == [0, 1, 1]
    assert api.get(three.path).headers["ETag"] != etag


def test_a_series_carries_over_a_limited_number_of_names(sqlite_api, monkeypatch):
    monkeypatch.setattr(match_series, "MOST_CARRIED", 2)
    race = Race(sqlite_api, seats=1)
    for player in ("Zoë", "Zoë", "Kai", "Ana"):
        race.keys.clear()
        race = won_by(race.join(player), player).rematch(open=True)
    assert race.series() == [("Zoë", 2), ("Ana", 1)]


def seat(player, race, name):
    joined = created(player.post(f"{race.path}/entrants", json={"player": name}))
    race.keys[name] = joined["entrant_key"]


def hosted_by(host, **settings):
    race = Race(host, **settings)
    race.api = host.api
    return race


def test_a_teacher_who_only_watches_can_end_a_race_that_still_has_winners(api):
    teacher, pupil = Player(api), Player(api)
    race = hosted_by(teacher, seats=30).join(*PAIR)
    seat(pupil, race, "Ana")
    race.solve("Zoë", turns=2), race.solve("Ana"), race.play("Kai")
    assert teacher.post(f"{race.path}/end").json()["winners"] == ["Ana"]
    again = race.rematch()
    again.solve("Zoë"), again.remove("Kai"), again.remove("Ana")
    teacher.merge(pupil), teacher.erase()
    assert [one.state()["winners"] for one in (race, again)] == [["Anonymous 1"], ["Zoë"]]


@pytest.mark.parametrize("way", ["joining", "the roster", "a merge", "a seat that was freed"])
def test_a_host_who_has_a_seat_makes_no_winner_by_ending_early(api, way):
    host = Player(api)
    race = hosted_by(host, **{"players": PAIR} if way == "the roster" else {})
    if way == "the roster":
        created(host.post(f"{race.path}/games", headers=bearer(race.keys["Kai"])))
    else:
        seat(other := Player(api) if way == "a merge" else host, race.join("Zoë"), "Kai")
    if way == "a merge":
        host.merge(other)
    if has_no_seat := way == "a seat that was freed":
        race.withdraw("Kai"), race.join("Ana")
    race.solve("Zoë")
    assert race.end()["winners"] == (["Zoë"] if has_no_seat else [])


def test_the_series_follows_a_player_s_key_through_new_names_merges_and_erasure(api):
    zoe, phone, namesake = Player(api), Player(api), Player(api)
    races = [Race(api, seats=1)]
    for player, name in [(zoe, "Zoë"), (namesake, "Zoë"), (zoe, "Z"), (phone, "Phone")]:
        races[-1].keys.clear()
        seat(player, races[-1], name)
        races.append(won_by(races[-1], name).rematch(open=True))
    assert races[-1].series() == [("Z", 2), ("Phone", 1), ("Zoë", 1)]
    zoe.merge(phone)
    assert races[-1].series() == [("Z", 3), ("Zoë", 1)]
    races[0].remove("Zoë")
    assert races[-1].series() == [("Z", 2), ("Zoë", 1)]
    namesake.erase()
    assert races[-1].series() == [("Z", 2)]


def test_wins_under_a_name_go_to_the_player_who_takes_that_seat(api):
    race, zoe = won_by(Race(api, players=PAIR), "Zoë").rematch(), Player(api)
    created(zoe.post(f"{race.path}/games", headers=bearer(race.keys["Zoë"])))
    assert race.series() == [("Zoë", 1), ("Kai", 0)]
    zoe.erase()
    assert race.series() == [("Anonymous 1", 0), ("Kai", 0)]


def test_an_erased_entrant_gets_a_name_and_wins_of_their_own(sqlite_api):
    race, first, second = Race(sqlite_api, seats=1), Player(sqlite_api), Player(sqlite_api)
    seat(first, race, "Zoë"), race.solve("Zoë"), first.erase()
    again = race.rematch()
    seat(second, again, "Kai"), again.solve("Kai"), second.erase()
    assert again.series() == [("Anonymous 2", 1), ("Anonymous 1", 1)]
