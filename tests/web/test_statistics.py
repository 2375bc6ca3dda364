"""A player's statistics equal what their games add up to."""

import random
from collections import Counter
from datetime import datetime, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

import pytest

from tests.accounts import Player
from tests.calls import challenge, id_of, join, play, refused, start, stored_pattern

STREAK = ("streak_days", "longest_streak_days")


def test_each_ended_game_with_a_guess_counts_and_outlives_its_deletion(api):
    api.clock.set("2026-06-03T12:00Z")
    zoe = Player(api)
    api.delete(start(zoe, "AAAA", "AABN"))
    start(zoe, "AABN", max_guesses=5), start(zoe, "AAAA", max_guesses=1), start(zoe, "AABN")
    start(zoe, "AAAA"), api.post(f"{start(zoe)}/resign")
    start(zoe, "12", number_of_letters=10, letters="0-9", pattern_length=2, pattern="12")
    statistics = zoe.read("/me/statistics")
    first, second = statistics.pop("boards")
    assert statistics == {
        "played": 5,
        "solved": 4,
        "wins_in_a_row": 2,
        "most_wins_in_a_row": 2,
        "streak_days": 1,
        "longest_streak_days": 1,
    }
    assert first == {
        "number_of_letters": 14,
        "pattern_length": 4,
        "letters": "ABCDEFGHIJKLMN",
        "allow_repeats": True,
        "allow_repeats_in_guesses": True,
        "hard_mode": False,
        "played": 4,
        "solved": 3,
        "distribution": {"1": 2, "2": 1},
    }
    assert (second["letters"], second["distribution"]) == ("0123456789", {"1": 1})


def solve_daily(player, day, begun_at, solved_at):
    player.clock.set(begun_at)
    game = join(player, "/challenges/" + player.read(f"/daily/{day}")["id"])
    pattern = stored_pattern(player.database, game)
    player.clock.set(solved_at)
    play(player, game, pattern)


def test_a_daily_that_was_begun_on_its_day_counts_for_that_day(api):
    zoe = Player(api, time_zone="America/New_York")
    solve_daily(zoe, "2028-03-10", "2028-03-10T12:00-05:00", "2028-03-10T12:05-05:00")
    solve_daily(zoe, "2028-03-11", "2028-03-11T23:58-05:00", "2028-03-12T00:01-05:00")
    assert zoe.figures(*STREAK) == (2, 2)
    solve_daily(zoe, "2028-03-01", "2028-03-12T23:00-04:00", "2028-03-12T23:01-04:00")
    assert zoe.figures(*STREAK) == (3, 3)
    api.clock.set("2028-03-13T23:59-04:00")
    assert zoe.figures(*STREAK) == (3, 3)
    api.clock.set("2028-03-14T00:00-04:00")
    assert zoe.figures(*STREAK) == (0, 3)


def test_a_saved_record_adds_each_game_once(api):
    api.clock.set("2026-06-03T12:00Z")
    zoe, kai, (path, _) = Player(api), Player(api), challenge(api)
    here, in_challenge = start(zoe, "AABN"), join(zoe, path, "AABN")
    classic, lock = "6 letters, length 4", "10 digits, length 3, repeats only in guesses, hard mode"
    record = [
        {"id": "oldest_1", "board": "1 letter, length 1, no repeats", "turns": None},
        {"id": "monday_1", "board": classic, "turns": 5, "day": "2026-06-01"},
        {"id": "monday_1", "board": classic, "turns": 5, "day": "2026-06-01"},
        {"id": "tuesday1", "board": lock, "turns": 3, "day": "2026-06-02", "challenge": "a_friend"},
        {"id": "tuesday2", "board": lock, "turns": 1, "day": "2026-06-02", "challenge": "a_friend"},
        {"id": id_of(here)[:8], "board": classic, "turns": 9, "day": "2026-06-03"},
        {"id": "replayed", "board": classic, "turns": 9, "challenge": id_of(path)[:8]},
    ]
    file = {"format": "mastermind-statistics", "games": record}
    assert [zoe.post("/me/statistics/import", json=file).json() for _ in range(2)] == [
        {"added": 3},
        {"added": 0},
    ]
    counted = zoe.read("/me/statistics")
    assert zoe.figures("played", "solved", "wins_in_a_row", *STREAK) == (5, 4, 4, 3, 3)
    digits = next(board for board in counted["boards"] if board["letters"] == "0123456789")
    rules = ("allow_repeats", "allow_repeats_in_guesses", "hard_mode", "distribution")
    assert [digits[name] for name in rules] == [False, True, True, {"3": 1}]
    assert kai.figures("played") == (0,)
    assert api.get(f"{path}/results").json()["played"] == 1

    copies = [*record[:6], {"id": id_of(in_challenge)[:8], "board": classic, "turns": 9}]
    kai.post("/me/statistics/import", json={"games": copies})
    kai.merge(zoe)
    assert kai.read("/me/statistics") == counted


@pytest.mark.parametrize(
    "mistake",
    [
        {"id": "short"},
        {"board": "Classic"},
        {"board": "16 letters, length 4"},
        {"turns": 0},
        {"day": "2999-01-01"},
        {"day": "0001-01-01"},
        {"day": "03/07/2026"},
        {"challenge": 7},
    ],
)
def test_a_damaged_record_adds_nothing(sqlite_api, mistake):
    zoe, good = Player(sqlite_api), {"id": "abcdefgh", "board": "6 letters, length 4", "turns": 1}
    response = zoe.post("/me/statistics/import", json={"games": [good, good | mistake]})
    refused(response, 422, "invalid_request", f"games.1.{next(iter(mistake))}")
    assert zoe.figures("played") == (0,)


def expected(ended, today):
    """The plain model. `ended` has the challenge, the turns and the day of each game, in order."""
    seen, games = set(), []
    for challenge_path, has_guess, turns, day in ended:
        if has_guess and challenge_path not in seen:
            games.append((turns, day))
        seen |= {challenge_path} - {None}
    runs = [len(list(run)) * won for won, run in groupby(bool(turns) for turns, _ in games)]
    days = {day for turns, day in games if turns}

    def run_up_to(day):
        return 1 + run_up_to(day - timedelta(1)) if day in days else 0

    latest = max(days, default=today)
    return {
        "played": len(games),
        "solved": sum(runs),
        "wins_in_a_row": runs[-1] if runs else 0,
        "most_wins_in_a_row": max(runs, default=0),
        "streak_days": run_up_to(latest) if latest >= today - timedelta(1) else 0,
        "longest_streak_days": max(map(run_up_to, days), default=0),
        "distribution": dict(Counter(str(turns) for turns, _ in games if turns)),
    }


@pytest.mark.parametrize(("seed", "first_day"), [(1, "2026-03-05"), (2, "2026-10-22")])
def test_statistics_equal_a_plain_model(api, seed, first_day):
    """Each run crosses a change of daylight saving time, and many midnights."""
    chance = random.Random(seed)
    zones = ["America/New_York", "Europe/Paris", "Pacific/Kiritimati", "Pacific/Pago_Pago"]
    api.clock.set(f"{first_day}T22:00Z")
    players = [Player(api, time_zone=zone) for zone in zones]
    group_of = {
        player: {"zone": zone, "ended": []} for player, zone in zip(players, zones, strict=True)
    }
    challenges, going = [challenge(api)[0] for _ in range(3)], {}

    def today(group):
        return datetime.fromtimestamp(api.clock(), ZoneInfo(group["zone"])).date()

    for step in range(120):
        api.clock.advance(chance.choice([1, 600, 3600, 4 * 3600, 9 * 3600]))
        player, roll = chance.choice(players), chance.random()
        group = group_of[player]
        if roll < 0.35 or not going:
            going[start(player)] = player, None
        elif roll < 0.45:
            path = chance.choice(challenges)
            if (joined := player.post(f"{path}/games")).status_code == 201:
                going["/games/" + joined.json()["id"]] = player, path
        elif roll < 0.9:
            game = chance.choice(list(going))
            player, path = going.pop(game)
            group, misses, wins = group_of[player], chance.randrange(3), chance.random() < 0.75
            play(api, game, *["AAAA"] * misses, *["AABN"] * wins)
            if not wins:
                api.post(f"{game}/resign")
            if chance.random() < 0.2:
                api.delete(game)
            group["ended"].append((step, path, wins or misses, wins * (misses + 1), today(group)))
        elif roll < 0.95:
            group["zone"] = chance.choice(zones)
            player.patch("/me", json={"time_zone": group["zone"]})
        elif (other := chance.choice(players)) is not player:
            player.merge(other)
            if (absorbed := group_of[other]) is not group:
                group["ended"] = sorted(group["ended"] + absorbed["ended"])
                group_of |= {one: group for one in players if group_of[one] is absorbed}
        counted = player.read("/me/statistics")
        boards = counted.pop("boards")
        counted["distribution"] = boards[0]["distribution"] if boards else {}
        assert counted == expected([game[1:] for game in group["ended"]], today(group))
    assert len({id(group) for group in group_of.values()}) < len(players)
    assert counted["longest_streak_days"] > 2
