"""Two entrants, each of whom sets the pattern that the other must find."""

from hashlib import sha256

import pytest

from tests.accounts import Player
from tests.calls import created, guess, id_of, play, refused
from tests.races import SETTINGS, Race, bearer

JOIN_KEY = "0f8fad5b-d9cb-469f"


def duel(api, **settings):
    return Race(api, duel=True, **settings).join("Zoë", pattern="FACE")


def test_each_must_find_the_other_s_pattern(api):
    race = duel(api, show_replies=True)
    assert race.made.items() >= {"duel": True, "seats": 2, "same_patterns": False}.items()
    refused(race.post("games", "Zoë"), 409, "waiting_for_rival")
    race.join("Kai", pattern="b e a d")
    zoe, kai = race.play("Zoë", "FACE"), race.play("Kai", "FACE")
    shown = api.get(kai).json()
    assert (shown["status"], shown["pattern"], shown["custom_pattern"]) == ("solved", "FACE", True)
    assert shown["commitment"] == sha256(f"{shown['salt']}:FACE".encode()).hexdigest()
    play(api, zoe, "BEAD")
    assert race.state().items() >= {"end_reason": "finished", "winners": ["Kai"]}.items()
    games = race.check_standings()
    assert [(game["player"], game["pattern"]) for game in games] == [
        ("Zoë", "BEAD"),
        ("Kai", "FACE"),
    ]


def test_a_key_finds_its_own_seat_and_no_other(api):
    host, stranger = Player(api), Player(api)
    race = duel(host)
    race.api = api
    race.join("Kai", pattern="BEAD")
    game, version = race.play("Kai"), api.get(race.path).headers["ETag"]

    def seat(client, headers=()):
        return [*client.get(f"{race.path}/seat", headers=headers).json().values()]

    assert seat(host) == ["Zoë", True, None, "FACE"]
    assert seat(host, bearer(race.keys["Kai"])) == ["Kai", False, id_of(game), "BEAD"]
    assert seat(api, race.owner) == [None, True, None, None]
    assert seat(api) == seat(stranger) == seat(api, bearer("wrong")) == [None, False, None, None]
    assert api.get(race.path).headers["ETag"] == version


@pytest.mark.parametrize(
    "setting", [{"players": ["Zoë", "Kai"]}, {"seats": 3}, {"rounds": 2}, {"same_patterns": True}]
)
def test_what_a_duel_excludes(sqlite_api, setting):
    reply = sqlite_api.post("/matches", json=SETTINGS | setting | {"duel": True})
    assert "duel" in refused(reply, 422, "invalid_request", *setting)


def test_a_pattern_is_checked_as_any_is_and_only_a_duel_takes_one(sqlite_api):
    race = duel(sqlite_api, allow_repeats=False, allow_repeats_in_guesses=True, seats=2, rounds=1)
    for pattern, code in [
        (None, "invalid_request"),
        ("", "wrong_length"),
        ("ABCZ", "unknown_letter"),
        ("AABC", "repeated_letter"),
    ]:
        refused(race.ask_to_join("Kai", pattern=pattern), 422, code, "pattern")
    assert race.standings("player") == [("Zoë",)]
    refused(Race(sqlite_api).ask_to_join("Kai", pattern="FACE"), 422, "invalid_request", "pattern")


def test_a_repeated_join_cannot_change_the_pattern(api):
    race = duel(api)
    seat = created(race.ask_to_join("Kai", JOIN_KEY, pattern="BEAD"))
    assert created(race.ask_to_join("Kai", JOIN_KEY, pattern="bead")) == seat
    refused(race.ask_to_join("Kai", JOIN_KEY, pattern="DEAF"), 422, "idempotency_key_reused")
    assert race.pattern(race.play("Zoë")) == "BEAD"


def test_a_freed_seat_takes_its_pattern_with_it(api):
    race = duel(api).join("Kai", pattern="BEAD")
    race.withdraw("Zoë")
    refused(race.post("games", "Kai"), 409, "waiting_for_rival")
    race.join("Ana", pattern="DEAF")
    assert [race.pattern(race.play(player)) for player in ("Kai", "Ana")] == ["DEAF", "BEAD"]


@pytest.mark.parametrize(("leaver", "stayer"), [("Zoë", "Kai"), ("Kai", "Zoë")])
def test_once_either_has_taken_the_round_no_seat_is_freed(api, leaver, stayer):
    race = duel(api).join("Kai", pattern="FACE")
    race.play("Zoë"), race.withdraw(leaver)
    refused(race.ask_to_join("Ana", pattern="DEAF"), 409, "match_full")
    game = "/games/" + race.post("games", stayer).json()["id"]
    assert created(guess(api, game, "FACE"))["status"] == "solved"
    assert race.standings("player", "state") == [(stayer, "finished"), (leaver, "withdrew")]
    assert race.state()["winners"] == [stayer]


def test_the_rematch_of_a_duel_is_open_and_has_no_pattern_yet(api):
    race = duel(api).join("Kai", pattern="BEAD")
    race.end()
    again = created(race.post("rematch", "Kai", open=False))
    assert again.items() >= {"duel": True, "players": None, "standings": []}.items()
