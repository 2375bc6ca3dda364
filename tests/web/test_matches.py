"""Setting up, joining, playing, ranking, ending and removing a match."""

import pytest

from mastermind.domain.refusals import Unavailable
from mastermind.storage.records import games as stored_games
from tests.calls import created, guess, play, played, refused, sql
from tests.races import SETTINGS, Race, bearer, seconds
from tests.servers import serving

PAIR = ["Zoë", "Kai"]
JOIN_KEY = "0f8fad5b-d9cb-469f"


def test_a_new_match(api):
    api.clock.set("2026-06-01T12:00:00Z")
    reply = api.post("/matches", json=SETTINGS)
    made = created(reply)
    assert (made.pop("entrants"), len(made.pop("owner_key"))) == (None, 22)
    assert api.get(reply.headers["Location"]).json() == made
    assert made == SETTINGS | {
        "id": made["id"],
        "letters": "ABCDEF",
        "allow_repeats": True,
        "allow_repeats_in_guesses": True,
        "hard_mode": False,
        "rounds": 1,
        "seats": 2,
        "players": None,
        "same_patterns": False,
        "show_replies": False,
        "time_limit_seconds": 604_800,
        "idle_limit_seconds": None,
        "duel": False,
        "wait_for_owner": False,
        "status": "in_progress",
        "started": True,
        "idle_limit_running": False,
        "owner_only_watches": False,
        "series": [],
        "created_at": "2026-06-01T12:00:00Z",
        "ends_at": "2026-06-08T12:00:00Z",
        "time_limit_at": "2026-06-08T12:00:00Z",
        "ended_at": None,
        "end_reason": None,
        "winners": [],
        "rematch_id": None,
        "standings": [],
    }


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [
        ({"max_guesses": None}, "max_guesses", "1 to 200, not null"),
        ({"max_guesses": 201}, "max_guesses", "1 to 200"),
        ({"pattern": "AAAA"}, "pattern", "unknown"),
        ({"seed": 1}, "seed", "unknown"),
        ({"rounds": 1001}, "rounds", "1 to 1,000"),
        ({"rounds": 1000, "seats": 21}, "rounds", "21,000 games"),
        ({"seats": 201}, "seats", "1 to 200"),
        ({"seats": 3, "players": PAIR}, "seats", "3 seats but 2 players"),
        ({"players": []}, "players", "not 0"),
        ({"players": "Zoë, Kai"}, "players", "JSON list"),
        ({"players": ["Zoë", "ZOE\u0308"]}, "players", "same name"),
        ({"players": ["é", "e\u200d\u0301"]}, "players", "same name"),
        ({"players": ["Ann Lee", "AnnLee"]}, "players", "same name"),
        ({"players": ["Zoë", "\n"]}, "players", "Player 2: "),
        ({"time_limit_seconds": 2_592_001}, "time_limit_seconds", "1 to 2,592,000"),
        ({"idle_limit_seconds": 0}, "idle_limit_seconds", "1 to 2,592,000"),
        ({"show_replies": 1}, "show_replies", "true or false"),
    ],
)
def test_bad_settings(sqlite_api, settings, field, cause):
    reply = sqlite_api.post("/matches", json=SETTINGS | settings)
    assert cause in refused(reply, 422, "invalid_request", field)


@pytest.mark.parametrize("id", ["none", "A" * 22, "%00"])
def test_an_unknown_match(api, id):
    for call in ("", "/games", "/events"):
        refused(api.get(f"/matches/{id}{call}"), 404, "match_not_found")
    for call in ("games", "start", "end", "rematch", "withdraw"):
        refused(api.post(f"/matches/{id}/{call}"), 404, "match_not_found")
    refused(api.post(f"/matches/{id}/entrants", json={"player": "Kai"}), 404, "match_not_found")
    refused(api.delete(f"/matches/{id}"), 404, "match_not_found")


def test_seats_go_to_whoever_comes_under_a_new_name(api):
    race = Race(api).join("Straße")
    for twin in ("STRASSE", " stra\u200bsse", "Stra ße", "\uff33traße"):
        assert 'is called "Straße"' in refused(race.ask_to_join(twin), 409, "name_taken")
    race.join("Kai")
    refused(race.ask_to_join("Ana"), 409, "match_full")
    assert race.standings("rank", "player", "score") == [(1, "Straße", 6), (1, "Kai", 6)]
    assert "roster" in refused(Race(api, players=PAIR).ask_to_join("Ana"), 409, "match_full")


def test_a_repeated_join_gets_the_same_seat_and_key(api):
    race = Race(api, seats=1)
    refused(race.ask_to_join("Zoë", "short"), 422, "invalid_request", "Idempotency-Key")
    seat = created(race.ask_to_join("Zoë", JOIN_KEY))
    refused(race.ask_to_join("Zoë", JOIN_KEY + "x"), 409, "match_full")
    race.end()
    assert created(race.ask_to_join("Zoë", JOIN_KEY)) == seat
    refused(race.ask_to_join("Kai", JOIN_KEY), 409, "match_over")
    assert created(Race(api).ask_to_join("Zoë", JOIN_KEY)) != seat


def test_rounds_are_taken_one_at_a_time_and_a_retry_is_exact(api):
    race = Race(api, players=PAIR, rounds=2)
    refused(race.post("games", "Zoë", round=2), 409, "wrong_round")
    reply = race.post("games", "Zoë", round=1)
    game, path = created(reply), reply.headers["Location"]
    assert (game["match_id"], game["round"], game["player"]) == (race.id, 1, "Zoë")
    play(api, path, race.miss(path))
    again = race.post("games", "Zoë")
    assert (again.status_code, again.json()) == (200, api.get(path).json())
    refused(race.post("games", "Zoë", round=2), 409, "wrong_round")
    api.post(f"{path}/resign"), api.post(f"{path}/resign")
    assert race.post("games", "Zoë", round=1).json()["id"] == game["id"]
    race.solve("Zoë")
    refused(race.post("games", "Zoë"), 409, "no_rounds_left")
    race.end()
    assert race.post("games", "Zoë", round=1).json() == api.get(path).json()
    refused(race.post("games", "Kai"), 409, "match_over")
    race.check_standings()


def test_keys_open_only_their_own_calls(api):
    race, other = Race(api, players=PAIR), Race(api, players=PAIR)
    for headers in ({}, race.owner, bearer(other.keys["Zoë"])):
        refused(api.post(f"{race.path}/games", headers=headers), 403, "not_entrant")
    for headers in ({}, other.owner, bearer(race.keys["Zoë"])):
        refused(api.post(f"{race.path}/start", headers=headers), 403, "not_owner")
        refused(api.post(f"{race.path}/end", headers=headers), 403, "not_owner")
        refused(api.delete(race.path, headers=headers), 403, "not_owner")
    refused(api.post(f"{race.path}/rematch", headers=other.owner), 403, "not_entrant")


def test_replies_show_the_last_twenty_turns_of_the_latest_round(api):
    race = Race(api, players=PAIR, rounds=2, max_guesses=30, show_replies=True)
    game = race.play("Zoë")
    pattern = race.pattern(game)
    play(api, game, *[race.miss(game)] * 21, pattern)
    counts = "correct_letters", "letters_in_correct_place", "letters_elsewhere"
    wanted = [{name: turn[name] for name in counts} for turn in api.get(game).json()["guesses"][2:]]
    assert race.standings("player", "replies") == [("Zoë", wanted), ("Kai", [])]
    race.play("Zoë")
    assert race.standings("replies") == [([],), ([],)]


@pytest.mark.parametrize(("same", "different"), [(True, 2), (False, 4)])
def test_patterns_differ_by_round_and_if_asked_by_entrant(api, same, different):
    race = Race(api, players=PAIR, rounds=2, pattern_length=40, same_patterns=same)
    assert len({race.pattern(race.solve(player)) for player in PAIR * 2}) == different


def test_a_match_keeps_its_rules(api):
    race = Race(api, seats=1, letters="RGBYOP", hard_mode=True, pattern_length=8).join("Kai")
    game = race.play("Kai")
    miss = "GGGGGGGG" if race.pattern(game)[0] == "R" else "RRRRRRRR"
    refused(guess(api, play(api, game, miss), miss), 422, "inconsistent_guess")


def test_it_ends_when_every_seat_is_taken_and_every_round_has_ended(api):
    race = Race(api).join("Zoë")
    race.solve("Zoë")
    assert race.state()["status"] == "in_progress"
    resigned = api.post(f"{race.join('Kai').play('Kai')}/resign").json()
    assert (race.state()["status"], len(resigned["pattern"])) == ("ended", 4)


def test_the_owner_ends_it_and_games_in_progress_are_lost(api):
    race = Race(api, players=PAIR, rounds=3)
    game = race.play("Zoë")
    miss = race.miss(game)
    first = created(guess(api, game, miss, key="k"))
    ended = race.end()
    assert (ended["status"], race.end()) == ("ended", ended)
    state = api.get(game).json()
    assert (state["status"], state["guesses_left"]) == ("lost", 4)
    refused(guess(api, game, state["pattern"]), 409, "game_over")
    assert created(guess(api, game, miss, key="k")) == first
    assert race.standings("score", "rounds_ended", "turns") == [(18, 1, 1), (18, 0, 0)]


FIRST_REQUESTS = {
    "standings": lambda race, game: race.state()["status"] == "ended",
    "export": lambda race, game: len(next(race.pages())) == 1,
    "game": lambda race, game: race.api.get(game).json()["status"] == "lost",
    "guess": lambda race, game: refused(guess(race.api, game, "AAAA"), 409, "game_over"),
    "resign": lambda race, game: refused(race.api.post(f"{game}/resign"), 409, "game_over"),
    "join": lambda race, game: refused(race.ask_to_join("Kai"), 409, "match_over"),
    "round": lambda race, game: refused(race.post("games", "Zoë"), 409, "match_over"),
    "withdraw": lambda race, game: refused(race.post("withdraw", "Zoë"), 409, "match_over"),
    "end": lambda race, game: race.end(),
    "rematch": lambda race, game: created(race.post("rematch")),
}


@pytest.mark.parametrize("first", FIRST_REQUESTS)
def test_the_first_request_after_the_deadline_stores_the_end(api, first):
    race = Race(api, time_limit_seconds=60).join("Zoë")
    game = race.play("Zoë")
    api.clock.advance(3600)
    assert FIRST_REQUESTS[first](race, game)
    api.clock.advance(-3600)  # as on a machine whose clock is behind
    refused(guess(api, game, "AAAA"), 409, "game_over")
    state = race.state()
    assert (state["ended_at"], state["end_reason"]) == (state["ends_at"], "time_limit")
    assert played(api, game) == []


def test_a_deadline_passes_while_the_service_is_down(database):
    with serving(database) as api:
        race = Race(api, time_limit_seconds=60)
    with serving(database) as race.api:
        race.api.clock.advance(61)
        state = race.state()
    assert seconds(state["ended_at"]) - seconds(state["created_at"]) == pytest.approx(60)


def test_etags_follow_the_match(api):
    race = Race(api)

    def changes(path, act):
        known = {"If-None-Match": api.get(path).headers["ETag"]}
        assert api.get(path, headers=known).status_code == 304
        act()
        return api.get(path, headers=known).status_code == 200

    assert changes(race.path, lambda: race.join("Zoë"))
    game = race.play("Zoë")
    assert changes(race.path, lambda: play(api, game, race.pattern(game)))
    assert changes(game, race.end)
    assert changes(race.path, lambda: race.post("rematch"))
    refused(
        api.delete(race.path, headers=race.owner | {"If-Match": '"x"'}), 412, "precondition_failed"
    )


@pytest.mark.parametrize(("rounds", "turns", "sizes"), [(4, 0, [7, 1]), (3, 200, [5, 1])])
def test_the_export_comes_in_pages(api, monkeypatch, rounds, turns, sizes):
    monkeypatch.setattr("mastermind.storage.records.rounds.PAGE_GAMES", 7)
    race = Race(api, players=PAIR, rounds=rounds, max_guesses=200)
    refused(api.get(f"{race.path}/games"), 409, "match_in_progress")
    for player in PAIR * rounds:
        api.post(f"{race.play(player)}/resign")
    sql(  # playing so many turns over HTTP would be slow
        api.database,
        "WITH RECURSIVE turns(turn) AS (SELECT 1 UNION SELECT turn + 1 FROM turns WHERE turn < 200)"
        " INSERT INTO guesses SELECT number, turn, 'AAAA', 0, 0, NULL FROM games, turns"
        f" WHERE match_id = :id AND turn <= {turns}",
        id=race.id,
    )
    sql(api.database, f"UPDATE games SET turns = {turns} WHERE match_id = :id", id=race.id)
    pages = list(race.pages())
    assert [len(page) for page in pages] == sizes
    games = [game for page in pages for game in page]
    assert [(game["round"], game["player"]) for game in games] == [
        (number, player) for number in range(1, rounds + 1) for player in PAIR
    ]
    assert {len(game["guesses"]) for game in games} == {turns}
    assert set(games[0]) == {
        "player",
        "round",
        "status",
        "pattern",
        "guesses",
        "created_at",
        "ended_at",
    }


def test_a_rematch_is_the_same_for_all_and_keeps_the_keys(api):
    race = Race(api, seats=3, pattern_length=40, time_limit_seconds=100).join(*PAIR)
    pattern = race.pattern(race.play("Zoë"))
    refused(race.post("rematch", "Kai"), 409, "match_in_progress")
    race.end(), api.clock.advance(1000)
    again, repeat = created(race.post("rematch", "Kai")), race.post("rematch")
    assert (repeat.status_code, repeat.json()) == (200, again)
    assert (again["players"], again["seats"], again["status"]) == (PAIR, 2, "in_progress")
    assert race.state()["rematch_id"] == again["id"]

    original, race.path = race.path, f"/matches/{again['id']}"
    assert race.pattern(race.play("Zoë")) != pattern
    assert api.delete(race.path, headers=race.owner).status_code == 204
    race.path = original
    assert race.state()["rematch_id"] is None
    third = created(race.post("rematch"))
    assert api.delete(original, headers=race.owner).status_code == 204
    assert api.get(f"/matches/{third['id']}").json() == third


def test_a_rematch_of_a_match_that_nobody_joined_is_open(api):
    race = Race(api)
    race.end()
    again = created(race.post("rematch"))
    assert (again["players"], again["seats"]) == (None, 2)


def test_games_go_only_with_their_match_which_is_removed_in_parts(api, monkeypatch):
    monkeypatch.setattr(stored_games, "GAMES_PER_PART", 2)
    race = Race(api, players=[f"Bot {number}" for number in range(5)])
    games = [race.play(player) for player in race.keys]
    refused(api.delete(games[0]), 409, "part_of_match")
    assert api.delete(race.path, headers=race.owner).status_code == 204
    refused(api.get(games[-1]), 404, "game_not_found")
    for table in ("games", "entrants"):
        assert sql(api.database, f"SELECT 1 FROM {table} WHERE match_id = :id", id=race.id) == []
    refused(api.get(race.path), 404, "match_not_found")


def test_a_deletion_that_was_interrupted_leaves_no_half_match(api, monkeypatch):
    def remove_one_game_and_then_fail(connection, *which):
        monkeypatch.setattr(stored_games, "remove_part", fail)
        return remove_part(connection, *which)

    def fail(*_):
        raise Unavailable

    race, remove_part = Race(api, players=PAIR), stored_games.remove_part
    _, still_stored = race.play("Zoë"), race.play("Kai")
    headers = race.owner | {"If-Match": api.get(race.path).headers["ETag"]}
    monkeypatch.setattr(stored_games, "GAMES_PER_PART", 1)
    monkeypatch.setattr(stored_games, "remove_part", remove_one_game_and_then_fail)
    refused(api.delete(race.path, headers=headers), 503, "unavailable")
    monkeypatch.undo()
    for call in ("", "/games", "/events"):
        refused(api.get(race.path + call), 404, "match_not_found")
    for reply in (
        api.get(still_stored),
        guess(api, still_stored, "AAAA"),
        api.post(f"{still_stored}/resign"),
    ):
        refused(reply, 404, "game_not_found")
    refused(race.post("rematch", "Kai"), 404, "match_not_found")
    assert api.delete(race.path, headers=headers).status_code == 204
    assert sql(api.database, "SELECT 1 FROM games WHERE match_id = :id", id=race.id) == []
