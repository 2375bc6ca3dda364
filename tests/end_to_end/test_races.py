"""Two processes on one database, each sent half of every race."""

import random
import time
from functools import partial

import pytest

from mastermind.domain.league import MOST_MEMBERS
from tests.calls import challenge, created, guess, id_of, join, play, refused, sql, start
from tests.end_to_end.pairs import race, statuses
from tests.end_to_end.players import check_history
from tests.leagues import League, zone_at_noon
from tests.races import Race, bearer, first, watching


def accepted(replies):
    return [reply.json() for reply in replies if reply.status_code == 201]


def test_fifty_guesses_at_once_on_a_game_of_ten(pair):
    game = start(pair[0], max_guesses=10)
    letters = [f"{a}{b}CC" for a in "ABCDE" for b in "ABCDEFGHIJ"]
    replies = race(pair, [partial(guess, game=game, letters=each) for each in letters])
    assert statuses(replies) == {201: 10, 409: 40}
    assert check_history(pair[1], game, accepted(replies))["status"] == "lost"


def test_one_key_at_once(pair):
    game = start(pair[0])
    replies = race(
        pair, [partial(guess, game=game, letters=x, key="k") for x in ["AAAA"] * 10 + ["BBBB"] * 10]
    )
    assert statuses(replies) == {201: 10, 422: 10}
    stored, *others = accepted(replies)
    assert others == [stored] * 9
    check_history(pair[1], game, [stored])


def test_the_winning_guess_against_resigning(pair):
    rng = random.Random(1)
    for _ in range(15):
        game = start(pair[0])
        calls = [partial(guess, game=game, letters=x) for x in ("AABN", "AABN", "AAAA", "BBBB")]
        calls += [lambda api, game=game: api.post(f"{game}/resign")] * 2
        replies = race(pair, rng.sample(calls, len(calls)))
        stored = check_history(pair[1], game, accepted(replies))
        resigned = [reply.json() for reply in replies if reply.status_code == 200]
        assert resigned == {"resigned": [stored] * 2, "solved": []}[stored["status"]]
        assert statuses(replies).keys() <= {200, 201, 409}


def test_the_winning_guess_against_deleting(pair):
    for _ in range(15):
        game = start(pair[0], "AAAA")
        calls = [lambda api, game=game: api.delete(game)] * 2 + [
            lambda api, game=game: api.get(game)
        ]
        *deletes, read, won = race(pair, [*calls, partial(guess, game=game, letters="AABN")])
        assert statuses(deletes) == {204: 1, 404: 1}
        assert won.status_code == 404 or created(won)["status"] == "solved"
        if read.status_code != 404:
            whole = len(read.json()["guesses"]), read.json()["status"]
            assert whole in ((1, "in_progress"), (2, "solved"))
        assert pair[1].get(game).status_code == 404
    orphans = "SELECT * FROM guesses WHERE game NOT IN (SELECT number FROM games)"
    assert sql(pair[0].database, orphans) == []


def test_a_daily_puzzle_is_created_once(pair):
    for day in range(1, 6):
        replies = race(pair, [lambda api, day=day: api.get(f"/daily/2026-1-{day}")] * 12)
        assert statuses(replies) == {200: 12}
        assert len({reply.text for reply in replies}) == 1


def test_results_under_concurrent_play(pair):
    path, _ = challenge(pair[0], max_guesses=3)
    plays = [["AABN"], ["AAAA", "AABN"], ["AAAA"] * 3, ["AAAA"]] * 10
    race(pair, [lambda api, play=play: join(api, path, *play, player="Zoë") for play in plays])
    results = pair[1].get(f"{path}/results").json()
    assert [line["turns"] for line in results.pop("scoreboard")] == [1] * 10 + [2] * 10
    assert [line["turns"] for line in results.pop("unsolved")] == [3] * 10
    counts = {"played": 40, "solved": 20, "lost": 10, "resigned": 0}
    assert results == counts | {"distribution": {"1": 10, "2": 10}}


def test_deleting_a_challenge_while_it_is_played(pair):
    for _ in range(8):
        path, owner = challenge(pair[0])
        games = [join(pair[0], path, player="Zoë") for _ in range(4)]
        calls = [lambda api, path=path, owner=owner: api.delete(path, headers=owner)]
        calls += [lambda api, path=path: api.post(f"{path}/games")] * 4
        calls += [partial(guess, game=game, letters="AABN") for game in games]
        deleted, *others = race(pair, calls)
        assert deleted.status_code == 204
        assert statuses(others).keys() <= {201, 404}
        left = "SELECT id FROM games WHERE challenge_id = :id"
        assert sql(pair[0].database, left, id=id_of(path)) == []


def post(path, key=None, **body):
    return lambda api: api.post(path, json=body, headers=bearer(key) if key else {})


def test_simultaneous_joins_never_overfill_a_match_or_share_a_name(pair):
    match = Race(pair[0], seats=5)
    replies = race(
        pair, [post(f"{match.path}/entrants", player=f"Bot {n // 2}") for n in range(24)]
    )
    assert statuses(replies) == {201: 5, 409: 19}
    names = {(seat["player"],) for seat in accepted(replies)}
    assert sorted(match.standings("player")) == sorted(names)
    assert len(names) == 5


def test_simultaneous_calls_take_one_round_and_make_one_rematch(pair):
    match = Race(pair[0], players=["Zoë"], rounds=5)
    for call in ("games", "rematch"):
        replies = race(pair, [post(f"{match.path}/{call}", match.keys["Zoë"])] * 12)
        assert statuses(replies) == {201: 1, 200: 11}
        assert len({reply.json()["id"] for reply in replies}) == 1
        match.end()


def test_a_match_played_on_both_workers_ends_by_itself_and_adds_up(pair):
    def play_rounds(key, api):
        for _ in range(4):
            game = "/games/" + created(post(f"{match.path}/games", key)(api))["id"]
            for turn, letter in enumerate("ABC"):
                if created(guess(pair[turn % 2], game, letter))["status"] != "in_progress":
                    break

    board = {"number_of_letters": 4, "pattern_length": 1, "max_guesses": 3}
    match = Race(pair[0], **board, players=list("ABCDEFGH"), rounds=4, same_patterns=False)
    race(pair, [partial(play_rounds, key) for key in match.keys.values()])
    assert len(match.check_standings()) == 32


@pytest.mark.parametrize("ending", ["deadline", "owner"])
def test_a_guess_at_the_end_either_counts_or_is_refused(pair, ending):
    def guess_until_refused(game, api):
        told = 0
        while (reply := guess(api, game, "A" * 30)).status_code == 201:
            told += 1
        refused(reply, 409, "game_over")
        return told

    def end_soon(api):
        time.sleep(0.2)
        if ending == "owner":
            return match.end()
        # Each guess works the deadline out anew, from the time limit.
        sooner = "UPDATE matches SET created_at = :then, ends_at = :then + 1000 WHERE id = :id"
        return sql(pair[0].database, sooner, then=time.time() + 0.1 - 1000, id=match.id)

    match = Race(
        pair[0], pattern_length=30, max_guesses=200, players=list("ABCDEF"), time_limit_seconds=1000
    )
    games = [match.play(player) for player in match.keys]
    *told, _ = race(pair, [*(partial(guess_until_refused, game) for game in games), end_soon])
    assert [len(game["guesses"]) for game in match.check_standings()] == told


def test_a_withdrawal_against_the_winning_guess(pair):
    rng = random.Random(2)
    for _ in range(10):
        match = Race(pair[0], players=["Zoë", "Kai"])
        game = match.play("Zoë")
        win = partial(guess, game=game, letters=match.pattern(game))
        calls = [win, partial(guess, game=game, letters=match.miss(game))]
        calls += [post(f"{match.path}/withdraw", key) for key in [*match.keys.values()] * 2]
        replies = race(pair, rng.sample(calls, len(calls)))
        assert statuses(replies).keys() <= {200, 201, 409}
        (stored,) = match.check_standings()
        assert len(stored["guesses"]) == len(accepted(replies))
        state = {"solved": "finished", "resigned": "withdrew"}[stored["status"]]
        assert match.standings("player", "state") == [("Zoë", state), ("Kai", "withdrew")]


def test_a_freed_seat_against_two_joins_and_its_own_round(pair):
    rng = random.Random(3)
    for _ in range(10):
        match = Race(pair[0]).join("Zoë", "Kai")
        calls = {
            call: post(f"{match.path}/{call}", match.keys["Zoë"]) for call in ("withdraw", "games")
        }
        calls |= {name: post(f"{match.path}/entrants", player=name) for name in ("Ana", "Bo")}
        order = rng.sample(list(calls), len(calls))
        replies = dict(zip(order, race(pair, [calls[name] for name in order]), strict=True))
        joined = [name for name in ("Ana", "Bo") if replies[name].status_code == 201]
        assert replies["withdraw"].status_code == 200
        if replies["games"].status_code == 201:
            assert (joined, match.standings("state")) == ([], [("withdrew",), ("waiting",)])
        else:
            refused(replies["games"], 403, "not_entrant")
            if not joined:  # both came before the seat was free
                joined = ["Cy"]
                match.join("Cy")
            assert match.standings("player") == [(*joined,), ("Kai",)]
        refused(match.ask_to_join("Di"), 409, "match_full")
        counts = "SELECT entrants_seated, entrants_done FROM matches WHERE id = :id"
        assert sql(pair[0].database, counts, id=match.id) == [(2, 0 if joined else 1)]


def test_patterns_that_come_at_once_in_a_duel(pair):
    patterns = {f"Bot {letter}": letter * 4 for letter in "ABCDEF"}
    for _ in range(5):
        match = Race(pair[0], duel=True)
        path = f"{match.path}/entrants"
        replies = race(pair, [post(path, player=name, pattern=patterns[name]) for name in patterns])
        assert statuses(replies) == {201: 2, 409: 4}
        seats = accepted(replies)
        taken = race(pair, [post(f"{match.path}/games", seat["entrant_key"]) for seat in seats])
        for reply, rival in zip(taken, reversed(seats), strict=True):
            play(pair[1], reply.headers["Location"], patterns[rival["player"]])
        assert [game["status"] for game in match.check_standings()] == ["solved"] * 2


def test_a_guess_against_the_idle_limit(pair):
    """Either it counts and gives the match its time anew, or the match has ended without it."""
    for lead_seconds in (0, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1):
        match = Race(pair[0], players=["Zoë", "Kai"], idle_limit_seconds=3600)
        game = match.play("Kai")
        match.withdraw("Zoë")
        calls = [partial(guess, game=game, letters=match.miss(game))]
        calls += [lambda api, match=match: api.get(match.path)] * 5
        sooner = "UPDATE matches SET ends_at = :soon WHERE id = :id"
        sql(pair[0].database, sooner, soon=time.time() + lead_seconds, id=match.id)
        played, *reads = race(pair, calls)
        state, counted = match.state(), played.status_code == 201
        if counted:
            assert {read.json()["status"] for read in reads} == {state["status"]} == {"in_progress"}
            match.end()
        else:
            refused(played, 409, "game_over")
            assert state["end_reason"] == "idle"
        assert len(match.check_standings()[0]["guesses"]) == counted


def test_a_guess_on_one_worker_reaches_a_stream_on_the_other(pair):
    match, (path, owner) = Race(pair[0], players=["Zoë", "Kai"]), challenge(pair[0])
    with watching(pair[1], match.path) as standings, watching(pair[1], path) as results:
        match.play("Zoë", "AABB"), join(pair[0], path, "AABN")
        assert first(standings, lambda state: state["standings"][0]["turns"]) == match.state()
        assert first(results, lambda state: state["solved"])["played"] == 1
        pair[0].delete(match.path, headers=match.owner), pair[0].delete(path, headers=owner)
        assert list(standings) == list(results) == ["deleted"]


def test_removing_a_winner_against_a_new_rematch_takes_the_win_from_every_match(pair):
    for order in (1, -1) * 3:
        one = Race(pair[0], players=["Zoë"])
        one.solve("Zoë")
        two = one.rematch()
        two.solve("Zoë")
        calls = [
            post(f"{one.path}/withdraw", one.owner_key, player="Zoë"),
            post(f"{two.path}/rematch", two.owner_key),
        ]
        assert statuses(race(pair, calls[::order])) == {200: 1, 201: 1}
        assert pair[1].get(f"/matches/{two.state()['rematch_id']}").json()["series"] == [
            {"player": "Zoë", "wins": 1}
        ]


def league_game(league, member, **body):
    key = league.key(member)
    return lambda api: api.post(f"{league.path}/games", json=body, headers=key)


def merging(league, member, other):
    key, body = league.key(member), {"player_key": league.key(other)["Player-Key"]}
    return lambda api: api.post("/me/merge", json=body, headers=key)


@pytest.fixture
def league(pair):
    return League(pair[0], pattern_length=20, time_zone=zone_at_noon())


def test_the_first_games_of_a_day_get_one_pattern_and_each_member_one_game(pair, league):
    members = ["Zoë", "Kai", "Ana"]
    responses = race(pair, [league_game(league, member) for member in members for _ in range(4)])
    assert statuses(responses) == {201: 3, 200: 9}
    assert len({response.json()["id"] for response in responses}) == 3
    assert len({league.pattern(game["id"]) for game in accepted(responses)}) == 1


def test_one_name_and_the_last_free_place_go_to_one_player_each(pair, league):
    responses = race(pair, [league_game(league, f"Twin {n}", player="Zoë") for n in range(6)])
    assert statuses(responses) == {201: 1, 409: 5}
    sql(  # joining so many over HTTP would be slow
        pair[0].database,
        "WITH RECURSIVE places(n) AS (SELECT 3 UNION SELECT n + 1 FROM places WHERE n < :most)"
        " INSERT INTO members (league_id, player, name_key, state)"
        " SELECT :id, 'Bot', 'bot', 'active' FROM places",
        id=league.id,
        most=MOST_MEMBERS,
    )
    responses = race(pair, [league_game(league, f"Late {n}") for n in range(6)])
    assert [r.json().get("code") for r in responses].count("league_full") == 5
    assert len(league.table()) == MOST_MEMBERS


def test_a_merge_against_the_winning_guesses_of_both_players(pair, league):
    rng = random.Random(1)
    for number in range(8):
        one, other = f"Phone {number}", f"Laptop {number}"
        games = league.take(one), league.take(other)
        calls = [partial(guess, game=game, letters=league.pattern(game)) for game in games]
        calls = [*calls[: 1 + number % 2], merging(league, one, other), merging(league, other, one)]
        assert statuses(race(pair, rng.sample(calls, len(calls)))).keys() == {200, 201}
    lines = league.table("points", "played", "today", viewer=one)
    assert [line[1:] for line in lines] == [(10, 1, "done")] * 8


def test_an_erasure_against_a_join_leaves_no_name(pair, league):
    for number in range(8):
        key = league.key(member := f"Erasable {number}")
        calls = [
            league_game(league, member),
            partial(lambda api, key: api.delete("/me", headers=key), key=key),
        ]
        assert statuses(race(pair, calls[:: 1 if number % 2 else -1])).keys() <= {201, 204, 401}
    assert all(name.startswith("Anonymous") and left for name, left in league.table("left"))
    assert sql(pair[0].database, "SELECT 1 FROM games WHERE league_id = :id", id=league.id) == []


def test_deleting_a_league_while_it_is_played(pair, league):
    games = [league.take(f"Bot {number}") for number in range(6)]
    calls = [partial(guess, game=game, letters=league.pattern(game)) for game in games]
    calls += [league_game(league, f"Late {number}") for number in range(6)]
    calls.insert(6, lambda api: api.delete(league.path, headers=league.owner))
    assert statuses(race(pair, calls)).keys() <= {201, 204, 404}
    refused(pair[1].get(league.path), 404, "league_not_found")
    for table in ("games", "members"):
        left = sql(pair[0].database, f"SELECT 1 FROM {table} WHERE league_id = :id", id=league.id)
        assert left == []
