"""Players: their keys, their games, merging and erasing."""

import json
from uuid import uuid4

import pytest

from mastermind.domain.names import name_key
from mastermind.storage.records import referrers, settling
from tests.accounts import Player, tables_that_hold, unique_name
from tests.calls import SETTINGS, challenge, created, guess, id_of, join, play, refused, sql, start
from tests.races import Race, bearer

UNSETTLED = "SELECT * FROM accounts WHERE is_erased OR merged_into > 0"


def test_registering_gives_a_key_and_only_its_hash_is_stored(api):
    response = api.post("/players", data={"name": "Zoë", "time_zone": " asia/calcutta"})
    key = created(response)["player_key"]
    assert response.text.split('"')[3] == key
    assert Player(api, key).read("/me") == {"name": "Zoë", "time_zone": "Asia/Calcutta"}
    assert Player(api).read("/me") == {"name": None, "time_zone": "UTC"}
    assert tables_that_hold(api.database, key) == set()


def test_a_key_of_ones_own_is_registered_once(api):
    bot = Player(api, str(uuid4()))
    refused(bot.get("/me"), 401, "unknown_player")
    first = created(bot.post("/players", json={"name": "Kai"}))
    assert first == {"player_key": bot.key, "name": "Kai", "time_zone": "UTC"}
    for again in (
        bot.post("/players", json={"name": "Other"}),
        api.post("/players", json={"player_key": bot.key}),
    ):
        assert (again.status_code, again.json()) == (200, first)


def test_bad_input_is_named_and_changes_nothing(sqlite_api):
    api, zoe = sqlite_api, Player(sqlite_api, name="Zoë")
    before = sql(api.database, "SELECT * FROM accounts")
    for key in ("x" * 21, "x" * 256, "two words " * 4, ""):
        response = api.post("/players", headers={"Player-Key": key.strip()})
        assert "xxx" not in refused(response, 422, "invalid_request", "Player-Key")
        refused(zoe.post("/me/key", json={"player_key": key}), 422, "invalid_request", "player_key")
    for zone in ("Mars/Olympus", "../../etc/passwd", "+02:00", "localtime", 2):
        refused(zoe.patch("/me", json={"time_zone": zone}), 422, "invalid_request", "time_zone")
    refused(zoe.post("/players", json={"player_key": "y" * 22}), 422, "invalid_request")
    refused(zoe.post("/me/merge", json={"player_key": zoe.key}), 422, "invalid_request")
    refused(zoe.post("/me/merge", json={"player_key": "z" * 22}), 401, "unknown_player")
    missing = refused(zoe.post("/me/statistics/import"), 422, "invalid_request", "games")
    assert missing == 'The field "games" is required.'
    for query in ("after=7", "after=abc", "after=1-83dcefb", "limit=0", "limit=201", "status=won"):
        refused(zoe.get(f"/me/games?{query}"), 422, "invalid_request", query.partition("=")[0])
    assert sql(api.database, "SELECT * FROM accounts") == before


def test_no_call_ignores_an_unknown_key(sqlite_api):
    for path, methods in sqlite_api.get("/openapi.json").json()["paths"].items():
        for method, call in methods.items():
            content = call.get("requestBody", {"content": {"application/json": {"example": None}}})
            body = content["content"]["application/json"]["example"]
            if (method, path) not in (("post", "/players"), ("delete", "/me")):
                for key in ("nobody-has-this-key-at-all", ""):
                    url = path.format(id="x" * 22, date="2026-03-07")
                    response = sqlite_api.request(
                        method, url, json=body, headers={"Player-Key": key}
                    )
                    refused(response, 401, "unknown_player")
    assert "POST /players" in refused(sqlite_api.get("/me"), 401, "unknown_player")


def test_a_change_leaves_the_other_field_alone(api):
    zoe = Player(api, name="Zoë", time_zone="Europe/Paris")
    changed = zoe.patch("/me", data={"time_zone": "America/New York"}).json()
    assert changed == {"name": "Zoë", "time_zone": "America/New_York"}
    assert zoe.patch("/me", json={"name": None}).json() == changed | {"name": None}
    assert zoe.patch("/me").json() == zoe.read("/me") == changed | {"name": None}


def test_games_are_listed_newest_first_in_pages(api):
    zoe, kai = Player(api), Player(api)
    made = [start(zoe, *["AAAA", "AABN"][: n % 3]) for n in range(7)]
    start(kai), start(api)
    assert zoe.game_paths() == zoe.game_paths(limit=2) == made[::-1]
    assert zoe.game_paths(status="solved", limit=1) == [made[5], made[2]]
    assert zoe.read("/me/games", limit=7)["next"] is None
    for listed in zoe.games():
        whole = api.get(f"/games/{listed['id']}").json()
        assert listed == {"turns": len(whole.pop("guesses"))} | whole


def test_a_repeated_start_gives_the_same_game(api):
    zoe, kai, retry = Player(api), Player(api), {"Idempotency-Key": "message-1"}
    first = created(zoe.post("/games", json=SETTINGS, headers=retry))
    created(guess(api, f"/games/{first['id']}", "AAAA"))
    again = zoe.post("/games", json=SETTINGS, headers=retry)
    assert (created(again)["id"], len(again.json()["guesses"])) == (first["id"], 1)
    assert again.headers["Location"] == f"/games/{first['id']}"
    other = zoe.post("/games", json=SETTINGS | {"pattern": "BBBB"}, headers=retry)
    refused(other, 422, "idempotency_key_reused", "Idempotency-Key")
    for someone in (kai, api):
        assert created(someone.post("/games", json=SETTINGS, headers=retry))["id"] != first["id"]
    assert len(zoe.games()) == 1


def test_a_new_key_revokes_all_others(api):
    phone, laptop, other = Player(api), Player(api), Player(api)
    game = start(phone)
    phone.merge(laptop)
    refused(phone.post("/me/key", json={"player_key": other.key}), 409, "key_taken")
    chosen = Player(api, str(uuid4()))
    assert (
        laptop.post("/me/key", json={"player_key": chosen.key}).json()["player_key"] == chosen.key
    )
    for old in (phone, laptop):
        refused(old.get("/me"), 401, "unknown_player")
    assert Player(api, chosen.post("/me/key").json()["player_key"]).game_paths() == [game]


def test_a_revoked_key_that_is_registered_again_does_not_open_its_old_seat(api):
    lost_phone, race = Player(api, name="Zoë"), Race(api)
    seat(lost_phone, race)
    zoe = Player(api, lost_phone.post("/me/key").json()["player_key"])
    created(lost_phone.post("/players"))
    assert seat(lost_phone, race, player="Finder")["entrant_key"] != race.keys["Zoë"]
    race.play("Finder")
    assert zoe.games() == []


def test_a_player_has_one_game_in_a_challenge(api):
    zoe, kai, owner = Player(api, name="Zoë"), Player(api, name="zoë "), Player(api)
    path, _ = challenge(owner)
    game = join(zoe, path, "AABN")
    again = zoe.post(f"{path}/games", json={"player": "Someone else"})
    assert (again.status_code, again.json()) == (200, api.get(game).json())
    refused(kai.post(f"{path}/games"), 409, "name_taken")
    join(kai, path, "AAAA", "AABN", player="Kai"), join(api, path, player="Zoë")
    lines = api.get(f"{path}/results").json()["scoreboard"]
    assert [line["player"] for line in lines] == ["Zoë", "Kai"]
    for one, is_owner, game_id in ((zoe, False, id_of(game)), (owner, True, None)):
        (listed,) = one.read("/me/contests")["challenges"]
        assert listed.items() >= {"id": id_of(path), "is_owner": is_owner}.items()
        assert listed["game_id"] == game_id
    api.delete(game)
    refused(zoe.post(f"{path}/games"), 409, "already_played")
    refused(zoe.delete(path), 403, "not_owner")
    refused(owner.delete(path, headers=bearer("wrong")), 403, "not_owner")
    assert owner.delete(path).status_code == 204
    assert kai.figures("played") == zoe.figures("played") == (1,)


def seat(one, race, **body):
    response = one.post(f"{race.path}/entrants", json=body)
    race.keys[created(response)["player"]] = response.json()["entrant_key"]
    return response.json()


def take_round(player, race, **options):
    return "/games/" + created(player.post(f"{race.path}/games", **options))["id"]


def test_a_players_key_serves_for_a_seat_and_an_owner(api):
    zoe, kai = Player(api, name="Zoë"), Player(api)
    race = Race(zoe)
    race.api = api
    assert seat(zoe, race) == seat(zoe, race, player="Twice")
    refused(kai.post(f"{race.path}/entrants"), 422, "invalid_request", "player")
    refused(kai.post(f"{race.path}/games"), 403, "not_entrant")
    seat(kai, race, player="Kai")
    refused(kai.post(f"{race.path}/end"), 403, "not_owner")
    refused(zoe.post(f"{race.path}/end", headers=bearer(race.keys["Zoë"])), 403, "not_owner")
    game = race.play("Kai")  # with the entrant key alone
    assert kai.game_paths() == [game]
    assert take_round(zoe, race) == "/games/" + race.post("games", "Zoë").json()["id"]
    left = zoe.post(f"{race.path}/withdraw").json()["standings"]
    assert [(line["state"], line["removed"]) for line in left] == [
        ("withdrew", False),
        ("playing", False),
    ]
    assert zoe.post(f"{race.path}/end").json()["status"] == "ended"

    again = created(kai.post(f"{race.path}/rematch"))
    for one, is_owner, name in ((zoe, True, None), (kai, False, "Kai")):
        latest, earlier = one.read("/me/contests")["matches"]
        assert (latest["id"], latest["is_owner"], latest["player"]) == (again["id"], is_owner, name)
        assert (earlier["id"], earlier["status"]) == (race.id, "ended")
    page = zoe.read("/me/contests", limit=1)
    last = zoe.read("/me/contests", limit=1, after=page["next"])
    assert ([one["id"] for one in last["matches"]], last["next"]) == ([race.id], None)
    created(kai.post(f"/matches/{again['id']}/games"))
    assert zoe.delete(f"/matches/{again['id']}").status_code == 204


def test_a_roster_seat_becomes_a_players_with_both_keys(api):
    race, zoe, thief = Race(api, players=["Zoë", "Kai"], rounds=3), Player(api), Player(api)
    first = race.solve("Zoë")
    second = take_round(zoe, race, headers=bearer(race.keys["Zoë"]))
    play(api, second, race.pattern(second))
    third = take_round(thief, race, headers=bearer(race.keys["Zoë"]))
    assert (zoe.game_paths(), thief.games()) == ([third, second, first], [])
    assert zoe.figures("played", "solved") == (2, 2)


def test_a_players_lists_show_nothing_that_a_match_seals(api):
    zoe, kai, host = Player(api, name="Zoë"), Player(api, name="Kai"), Player(api)
    race = Race(host, same_patterns=True, time_limit_seconds=60)
    race.api = api
    seat(zoe, race), seat(kai, race)
    own, rivals = take_round(zoe, race), take_round(kai, race)
    pattern = race.pattern(own)
    for game in (own, rivals):
        play(api, game, race.miss(game))
    api.post(f"{own}/resign")
    for one in (zoe, host):
        seen = "".join(one.get(f"/me/{what}").text for what in ("games", "contests", "statistics"))
        assert f'"{pattern}"' not in seen
        assert id_of(rivals) not in seen
    refused(zoe.post("/me/adopt", json={"game_id": id_of(rivals)}), 409, "part_of_match")
    api.clock.advance(61)  # no other request ends the match
    assert kai.figures("played", "solved") == (1, 0)
    assert [game["pattern"] for game in zoe.games()] == [pattern]


def test_a_merge_keeps_the_callers_name_and_the_game_that_ended_first(api, monkeypatch):
    monkeypatch.setattr(referrers, "ROWS_PER_PART", 1)
    phone, laptop = Player(api, name="Phone"), Player(api, name="Zoë", time_zone="Asia/Tokyo")
    ended, going = challenge(phone)[0], challenge(api)[0]
    later = join(laptop, ended)
    first = join(phone, ended, "AAAA", "AABN")
    play(api, later, "AABN")
    slow, quick = join(phone, going), join(laptop, going)
    race = Race(api)
    seat(phone, race), seat(laptop, race)
    plain = start(phone, "AABN")

    assert laptop.merge(phone) == phone.merge(laptop) == {"name": "Zoë", "time_zone": "Asia/Tokyo"}
    assert phone.game_paths() == laptop.game_paths() == [plain, quick, slow, first, later]
    play(api, quick, "AAAA", "AAAA", "AABN"), play(api, slow, "AABN")
    for path, counted, name in ((ended, first, "Phone"), (going, quick, "Zoë")):
        assert phone.post(f"{path}/games").json()["id"] == id_of(counted)
        assert [one["player"] for one in api.get(f"{path}/results").json()["scoreboard"]] == [name]
    assert phone.figures("boards")[0][0]["distribution"] == {"1": 1, "2": 1, "3": 1}
    assert api.get(take_round(laptop, race)).json()["player"] == "Phone"
    assert race.standings("player") == [("Phone",), ("Zoë",)]
    assert laptop.delete(ended).status_code == 204


@pytest.mark.parametrize("call", ["merge", "erase"])
def test_the_next_request_completes_what_a_crash_interrupted(api, call, monkeypatch):
    zoe, other = Player(api), Player(api)
    games = [start(other, "AABN"), start(zoe, "AABN"), start(zoe, "AABN")]
    with monkeypatch.context() as crashed:
        crashed.setattr(settling, "settle_part", lambda *_: True)
        zoe.merge(other) if call == "merge" else zoe.erase()
    assert sql(api.database, UNSETTLED) != []
    if call == "merge":
        assert (other.game_paths(), zoe.figures("solved")) == (games[::-1], (3,))
    else:
        refused(zoe.get("/me/games"), 401, "unknown_player")
        created(zoe.post("/players"))
        assert (zoe.games(), api.get(games[1]).status_code) == ([], 404)
    assert sql(api.database, UNSETTLED) == []


def test_erasing_leaves_no_name_and_changes_nobody_elses_games(api, monkeypatch):
    monkeypatch.setattr(referrers, "ROWS_PER_PART", 1)
    name = unique_name()
    zoe, kai = Player(api, name=name), Player(api, name="Kai")
    plain, (path, owner) = start(zoe, "AABN"), challenge(zoe)
    join(zoe, path, "AABN"), join(kai, path, "AAAA", "AABN")
    over, running, unbegun = races = Race(zoe), Race(api), Race(api)
    over.api = api
    for race in races:
        seat(zoe, race), seat(kai, race)
    over.solve(name), over.solve("Kai", 2)
    rematch = over.rematch()
    abandoned = running.play(name)
    scores, etag = over.standings("rank", "score"), api.get(over.path).headers["ETag"]

    zoe.erase(), zoe.erase()
    for text in (name, name_key(name)):
        assert tables_that_hold(api.database, text) == set()
    refused(zoe.get("/me"), 401, "unknown_player")
    refused(api.get(plain), 404, "game_not_found")
    assert [line["player"] for line in api.get(f"{path}/results").json()["scoreboard"]] == ["Kai"]
    assert api.get(over.path, headers={"If-None-Match": etag}).json()["winners"] == ["Anonymous 1"]
    assert over.standings("rank", "score") == scores
    assert [game["player"] for game in over.check_standings()] == ["Anonymous 1", "Kai"]
    assert dict(running.standings("player", "state"))["Anonymous 1"] == "withdrew"
    assert api.get(abandoned).json()["status"] == "resigned"
    assert unbegun.standings("player") == [("Kai",)]
    assert kai.figures("played", "solved") == (2, 2)
    rematch.end()
    assert rematch.rematch().state()["players"] == ["Kai"]
    assert api.delete(path, headers=owner).status_code == 204


def test_what_was_begun_without_a_key_can_be_adopted_once(api):
    zoe, kai = Player(api), Player(api)
    (path, owner), race = challenge(api), Race(api).join("Zoë")
    solved, going, round = start(api, "AABN"), join(api, path, player="Zoë"), race.solve("Zoë")
    for body in (
        {"game_id": id_of(solved)},
        {"game_id": id_of(going)},
        {"challenge_id": id_of(path), "key": owner["Authorization"].split()[1]},
        {"match_id": race.id, "key": race.owner_key},
        {"match_id": race.id, "key": race.keys["Zoë"]},
    ):
        assert [zoe.post("/me/adopt", json=body).status_code for _ in range(2)] == [204, 204]
        refused(kai.post("/me/adopt", json=body), 403, "not_owner")
    assert (zoe.game_paths(), zoe.figures("solved")) == ([round, going, solved], (2,))
    assert zoe.post(f"{path}/games").json()["id"] == id_of(going)
    contests = zoe.read("/me/contests")
    assert [one["is_owner"] for one in contests["challenges"] + contests["matches"]] == [True, True]
    other = Race(api)
    for key in ("x", "\0", "\ud800"):
        wrong = json.dumps({"match_id": other.id, "key": key})
        refused(kai.post("/me/adopt", content=wrong), 403, "not_entrant")
    for body in ({}, {"match_id": other.id}, {"game_id": "x", "match_id": "y", "key": "z"}):
        refused(kai.post("/me/adopt", json=body), 422, "invalid_request")


def test_an_adopted_seat_brings_its_rematches_so_an_erasure_finds_the_name(api):
    zoe, name = Player(api), unique_name()
    race = Race(api).join(name, "Kai")
    race.solve(name), race.solve("Kai", 2)
    second = race.rematch()
    second.end()
    third = second.rematch(open=True)  # here, the name stands only in the series
    for key in (race.keys[name], race.owner_key):
        assert zoe.post("/me/adopt", json={"match_id": race.id, "key": key}).status_code == 204
    listed = [(m["id"], m["is_owner"], m["player"]) for m in zoe.read("/me/contests")["matches"]]
    assert listed == [(third.id, True, None), (second.id, True, name), (race.id, True, name)]
    assert third.series() == [(name, 1)]
    zoe.erase()
    assert tables_that_hold(api.database, name) == set()


def test_the_cookie_gives_the_key_back_to_the_own_origin_and_authorises_nothing(sqlite_api):
    api, zoe = sqlite_api, Player(sqlite_api, 'a";key,with\\=punctuation')
    zoe.post("/players")
    assert api.get("/me/cookie").json() == {"player_key": None}
    try:
        attributes = set(zoe.put("/me/cookie").headers["Set-Cookie"].split("; "))
        assert attributes >= {"HttpOnly", "SameSite=strict", "Path=/me/cookie"}
        back = api.get("/me/cookie", headers={"Sec-Fetch-Site": "same-origin"})
        assert (back.json(), back.headers["Cache-Control"]) == ({"player_key": zoe.key}, "no-store")
        cookie = {"Cookie": back.request.headers["Cookie"]}
        refused(api.get("/me", headers=cookie), 401, "unknown_player")
        refused(api.delete("/me", headers=cookie), 401, "unknown_player")
        for foreign in ({"Origin": "https://other.example"}, {"Sec-Fetch-Site": "same-site"}):
            refused(api.get("/me/cookie", headers=foreign), 403, "origin_not_allowed")
        api.delete("/me/cookie")
        assert not api.cookies
        zoe.put("/me/cookie"), zoe.erase()
        assert not api.cookies
        assert api.get("/me/cookie", headers=cookie).json() == {"player_key": None}
    finally:
        api.cookies.clear()  # other tests share this client
