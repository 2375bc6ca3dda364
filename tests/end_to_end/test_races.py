"""Two processes on one database, each sent half of every race."""

import random
from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import cycle

import pytest

from tests.calls import at_once, challenge, created, guess, id_of, join, sql, start
from tests.end_to_end.players import check_history
from tests.servers import Service


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def pair(request, new_database):
    """Both start at the same instant, on an empty database."""
    database = new_database(request.param)
    with ExitStack() as stack:
        services = [Service(database), Service(database)]
        for service in services:
            stack.push(service)
        first, second = (service.__enter__().api for service in services)
        first.database = database
        yield first, second
        assert not any("Internal error" in service.log for service in services)


def race(pair, calls):
    return at_once(partial(call, api) for call, api in zip(calls, cycle(pair)))


def statuses(replies):
    return Counter(reply.status_code for reply in replies)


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
    first, *others = accepted(replies)
    assert others == [first] * 9
    check_history(pair[1], game, [first])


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
