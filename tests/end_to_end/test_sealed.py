"""Before a match ends, nothing shows a pattern, a salt, a key, a game's id or another's guesses."""

import json
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from itertools import product
from statistics import mean

import pytest

from mastermind import score
from tests.calls import created, guess, id_of, play, refused, sql
from tests.forked import ForkedService
from tests.races import Race, bearer, watching

LENGTH = 30  # so that no secret turns up in a reply by chance
HONEST_GUESS, CHEAT_GUESS = "ABCDEF" * 5, "FEDCBA" * 5
JOIN_KEY = "the-cheat's-own-join-key"


@contextmanager
def recorded(api):
    """Every reply's headers and body."""
    seen = []
    api.event_hooks["response"] = [lambda r: seen.append(f"{r.headers.raw} {r.read()}")]
    try:
        yield seen
    finally:
        api.event_hooks["response"] = []


def public_calls(api, race, headers):
    for call in ("", "/games", "/games?after=0", "/entrants", "/standings"):
        api.get(race.path + call, headers=headers)
    api.post(f"{race.path}/rematch", headers=headers)
    for player in ("Honest", "Cheat", "Cheat again"):
        retry = {"Idempotency-Key": "a-guess-at-their-key"}
        api.post(f"{race.path}/entrants", json={"player": player}, headers=headers | retry)
    for path in ("/metrics", f"/games/{race.id}", f"/challenges/{race.id}"):
        api.get(path, headers=headers)


def test_neither_a_cheat_nor_the_owner_learns_anything_early(database):
    with ForkedService(database, MASTERMIND_METRICS="on") as service:
        api = service.api
        api.database = database
        race = Race(api, pattern_length=LENGTH, max_guesses=2, rounds=3, show_replies=True)
        race.join("Honest", "Cheat")
        honest = [race.play("Honest", HONEST_GUESS)]
        won = created(guess(api, honest[0], race.pattern(honest[0])))
        assert won["pattern"] == race.pattern(honest[0])
        honest.append(race.play("Honest", HONEST_GUESS))

        with recorded(api) as seen:
            resigned = race.play("Cheat")
            api.post(f"{resigned}/resign"), api.post(f"{resigned}/resign")
            lost = race.play("Cheat", CHEAT_GUESS)
            last = created(guess(api, lost, CHEAT_GUESS, key="last"))
            assert last["status"] == "lost"
            going = race.play("Cheat")
            for game in (resigned, lost, going):
                for call in ("hint", "remaining?list=1000", "review"):
                    refused(api.get(f"{game}/{call}"), 409, "match_in_progress")
                refused(api.delete(game), 409, "part_of_match")
                api.get(game), api.get(f"{game}/guesses"), guess(api, game, "A")
            guess(api, lost, CHEAT_GUESS, key="last"), guess(api, lost, "B" * LENGTH, key="last")
            for number in range(1, 5):
                race.post("games", "Cheat", round=number), race.post("games", round=number)
            for headers in ({}, race.owner, bearer(race.keys["Cheat"])):
                public_calls(api, race, headers)
        with watching(api, race.path) as events:
            seen.append(json.dumps(next(events)))

        stored = sql(database, "SELECT pattern, salt FROM games")
        secrets = [value for row in stored for value in row]
        secrets += sql(database, "SELECT private_seed, owner_key_hash FROM matches")[0]
        secrets += [HONEST_GUESS, *map(id_of, honest), race.made["owner_key"], *race.keys.values()]
        assert len({salt for _, salt in stored}) == 5
        assert [secret for secret in secrets if secret in "".join(seen) + service.log] == []
        assert not any(id_of(game) in service.log for game in (resigned, lost, going))
        tables = str([sql(database, f"SELECT * FROM {name}") for name in ("matches", "entrants")])
        assert not any(key in tables for key in (race.made["owner_key"], *race.keys.values()))

        race.end()
        for game in (resigned, lost, going):
            shown = api.get(game).json()
            proof = f"{shown['salt']}:{shown['pattern']}"
            assert sha256(proof.encode()).hexdigest() == shown["commitment"]
        assert created(guess(api, lost, CHEAT_GUESS, key="last")) == last
        assert api.get(f"{resigned}/review").json()["turns"] == []
        export = api.get(f"{race.path}/games").text
        assert HONEST_GUESS in export
        assert not any(id_of(game) in export for game in (*honest, resigned, lost, going))


def test_leaving_and_coming_back_shows_nothing_and_gives_no_second_attempt(api):
    race = Race(api, pattern_length=LENGTH, seats=3, rounds=2, same_patterns=True)
    race.join("Honest", "Absent").play("Honest", HONEST_GUESS)
    with recorded(api) as seen:
        for _ in range(2):
            key = race.keys["Cheat"] = created(race.ask_to_join("Cheat", JOIN_KEY))["entrant_key"]
            race.withdraw("Cheat")
        race.ask_to_join("Cheat", JOIN_KEY)
        game = race.play("Cheat", CHEAT_GUESS)
        race.withdraw("Cheat"), race.remove("Cheat"), api.get(game)
        assert created(race.ask_to_join("Cheat", JOIN_KEY))["entrant_key"] == key
        refused(race.ask_to_join("Cheat again"), 409, "match_full")
        refused(race.post("games", "Cheat"), 409, "no_rounds_left")
        assert race.post("games", "Cheat", round=1).json()["status"] == "resigned"
        refused(guess(api, game, CHEAT_GUESS), 409, "game_over")
        refused(api.get(f"{game}/review"), 409, "match_in_progress")
        refused(race.post("rematch", "Cheat", open=True), 409, "match_in_progress")
        race.remove("Absent")
        refused(race.ask_to_join("cheat"), 409, "name_taken")
        public_calls(api, race, bearer(key))
    pattern = race.pattern(game)
    assert pattern not in "".join(seen)
    race.end()
    race.path = "/matches/" + created(race.post("rematch", "Cheat", open=True))["id"]
    assert race.pattern(race.join("Cheat").play("Cheat")) != pattern


def test_a_duel_shows_nobody_the_pattern_that_was_set(api):
    race = Race(api, pattern_length=LENGTH, duel=True, show_replies=True)
    race.join("Honest", pattern=HONEST_GUESS)
    with recorded(api) as seen:
        for player in ("Honest", "Cheat"):
            race.ask_to_join(player, JOIN_KEY, pattern=CHEAT_GUESS), race.remove("Cheat")
        race.join("Cheat", pattern=CHEAT_GUESS)
        game = race.play("Cheat", CHEAT_GUESS)
        for call in ("hint", "remaining?list=1000", "review", "explanation"):
            refused(api.get(f"{game}/{call}"), 409, "match_in_progress")
        race.withdraw("Cheat"), api.get(game), race.post("games", "Cheat", round=1)
        refused(race.ask_to_join("Cheat again", pattern=CHEAT_GUESS), 409, "match_full")
        for headers in ({}, race.owner, bearer(race.keys["Cheat"])):
            public_calls(api, race, headers)
    with watching(api, race.path) as events:
        seen.append(json.dumps(next(events)))
    assert HONEST_GUESS not in "".join(seen)
    assert CHEAT_GUESS not in json.dumps(race.state())
    race.withdraw("Honest")
    assert api.get(game).json()["pattern"] == HONEST_GUESS


def first_that_fits(patterns, pattern):
    """The guesses of a strategy that anyone can predict."""
    guesses = []
    while pattern not in guesses:
        guesses.append(latest := patterns[0])
        patterns = [one for one in patterns if score(one, latest) == score(pattern, latest)]
    return guesses


@pytest.mark.parametrize(
    ("settings", "gains"), [({"show_replies": True}, False), ({"same_patterns": True}, True)]
)
def test_a_watcher_gains_nothing_from_a_rival_s_turns_by_default(sqlite_api, settings, gains):
    """The watcher first tries the patterns on which the rival's strategy takes that many turns.

    The gain is over the same trick with the clue of any other round, which can tell them nothing.
    """
    patterns = ["".join(letters) for letters in product("ABCD", repeat=3)]
    turns_for = {pattern: len(first_that_fits(patterns, pattern)) for pattern in patterns}
    board = {"number_of_letters": 4, "pattern_length": 3, "max_guesses": 10}
    race = Race(sqlite_api, **board, **settings, rounds=30).join("Rival", "Watcher")
    sql(sqlite_api.database, "UPDATE matches SET private_seed = 'x' WHERE id = :id", id=race.id)

    @cache
    def trick(clue, pattern):
        return first_that_fits(sorted(patterns, key=lambda one: turns_for[one] != clue), pattern)

    clues = []
    for _ in range(30):
        game = race.play("Rival")
        play(sqlite_api, game, *first_that_fits(patterns, race.pattern(game)))
        clues.append(dict(race.standings("player", "turns"))["Rival"] - sum(clues))
        game = race.play("Watcher")
        play(sqlite_api, game, *trick(clues[-1], race.pattern(game)))
    games = [game for game in race.check_standings() if game["player"] == "Watcher"]
    uninformed = mean(len(trick(clue, game["pattern"])) for game in games for clue in clues)
    gain = uninformed - mean(len(game["guesses"]) for game in games)
    assert (gain > 0.25) is gains, gain
