"""Before a match ends, nothing shows a pattern, a salt, a key, a game's id or another's guesses."""

import json
from hashlib import sha256

from tests.calls import created, guess, id_of, refused, sql
from tests.races import Race, bearer, watching
from tests.servers import Service

LENGTH = 30  # so that no secret turns up in a reply by chance
HONEST_GUESS, CHEAT_GUESS = "ABCDEF" * 5, "FEDCBA" * 5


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
    with Service(database, MASTERMIND_METRICS="on") as service:
        api = service.api
        api.database = database
        race = Race(api, pattern_length=LENGTH, max_guesses=2, rounds=3, show_replies=True)
        race.join("Honest", "Cheat")
        honest = [race.play("Honest", HONEST_GUESS)]
        won = created(guess(api, honest[0], race.pattern(honest[0])))
        assert won["pattern"] == race.pattern(honest[0])
        honest.append(race.play("Honest", HONEST_GUESS))

        seen = []
        api.event_hooks["response"] = [lambda r: seen.append(f"{r.headers.raw} {r.read()}")]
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
        api.event_hooks["response"] = []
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
