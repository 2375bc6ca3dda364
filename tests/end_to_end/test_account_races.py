"""Calls about one player that two processes get at the same moment have one outcome."""

from uuid import uuid4

from tests.accounts import Player, tables_that_hold, unique_name
from tests.calls import SETTINGS, challenge, guess, sql, start
from tests.end_to_end.pairs import race, statuses
from tests.races import Race
from tests.servers import until

TIMES = 8


def as_player(player, method, path, **options):
    return lambda api: Player(api, player.key).request(method, path, **options)


def merging(player, other):
    return as_player(player, "POST", "/me/merge", json={"player_key": other.key})


def test_registrations_of_one_key(pair):
    bot = Player(pair[0], str(uuid4()))
    calls = [as_player(bot, "POST", "/players", json={"name": f"Name {n}"}) for n in range(12)]
    responses = race(pair, calls)
    assert statuses(responses) == {201: 1, 200: 11}
    assert {response.json()["name"] for response in responses} == {bot.read("/me")["name"]}


def test_joins_of_one_daily_and_starts_with_one_key(pair):
    zoe, daily = Player(pair[0]), pair[0].get("/daily").json()["id"]
    joins = race(pair, [as_player(zoe, "POST", f"/challenges/{daily}/games")] * 12)
    assert statuses(joins) == {201: 1, 200: 11}
    retry = {"Idempotency-Key": "one"}
    starts = race(pair, [as_player(zoe, "POST", "/games", json=SETTINGS, headers=retry)] * 12)
    assert statuses(starts) == {201: 12}
    assert {one.json()["id"] for one in joins + starts} == {game["id"] for game in zoe.games()}
    assert len(zoe.games()) == 2


def test_players_who_want_one_name_in_a_challenge(pair):
    path, players = challenge(pair[0])[0], [Player(pair[0], name="Zoë") for _ in range(8)]
    responses = race(pair, [as_player(one, "POST", f"{path}/games") for one in players])
    assert statuses(responses) == {201: 1, 409: 7}


def test_opposite_merges_against_winning_guesses(pair):
    for _ in range(TIMES):
        zoe, kai = Player(pair[0], name="Zoë"), Player(pair[1], name="Kai")
        games = [start(one) for one in (zoe, kai, kai, zoe)]
        wins = [lambda api, game=game: guess(api, game, "AABN") for game in games]
        responses = race(pair, [merging(zoe, kai), merging(kai, zoe), *wins])
        assert statuses(responses) == {200: 2, 201: 4}
        assert responses[0].json() == responses[1].json() == zoe.read("/me") == kai.read("/me")
        for one in (zoe, kai):
            assert one.game_paths(status="solved") == games[::-1]
            assert one.figures("played", "wins_in_a_row") == (4, 4)


def test_replacements_of_one_key(pair):
    zoe = Player(pair[0])
    responses = race(pair, [as_player(zoe, "POST", "/me/key")] * 8)
    assert statuses(responses) == {200: 1, 401: 7}
    (new_key,) = (one.json()["player_key"] for one in responses if one.is_success)
    assert Player(pair[1], new_key).get("/me").is_success


def test_an_erasure_against_new_games_and_seats(pair):
    for _ in range(TIMES):
        zoe, match = Player(pair[0], name=(name := unique_name())), Race(pair[0])
        path, going = challenge(pair[0])[0], start(zoe)
        ((number,),) = sql(pair[0].database, "SELECT number FROM accounts WHERE name = :n", n=name)
        erased, won, seated, *started = race(
            pair,
            [
                as_player(zoe, "DELETE", "/me"),
                lambda api, going=going: guess(api, going, "AABN"),
                as_player(zoe, "POST", f"{match.path}/entrants"),
                as_player(zoe, "POST", f"{path}/games"),
                *[as_player(zoe, "POST", "/games", json=SETTINGS)] * 3,
            ],
        )
        assert (erased.status_code, match.state()["standings"]) == (204, [])
        assert won.status_code in (201, 404)
        assert statuses([seated, *started]).keys() <= {201, 401}
        for game in filter(lambda response: response.is_success, started):
            assert pair[1].get(game.headers["Location"]).status_code == 404
        assert sql(pair[0].database, "SELECT * FROM accounts WHERE number = :n", n=number) == []
    assert tables_that_hold(pair[0].database, name) == set()


def test_no_log_line_holds_a_key(pairs):
    service = pairs("sqlite")[0]
    zoe = Player(service.api)
    start(zoe, "AABN"), zoe.put("/me/cookie"), zoe.post("/me/merge", json={"player_key": zoe.key})
    zoe.erase()
    until(lambda: "DELETE /me 204" in service.log)
    assert zoe.key not in service.log
