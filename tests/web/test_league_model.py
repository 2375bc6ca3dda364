"""A league's table equals what its games add up to, whatever its members do.

The model keeps every game, and works each table out from nothing.
"""

import random
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from mastermind.storage.connections.database import Database
from mastermind.storage.upkeep.pace import COMMAND_PACE
from mastermind.storage.upkeep.prune import prune
from tests.leagues import League
from tests.servers import serving

ZONE = ZoneInfo("Europe/Paris")
MAX_GUESSES = 3
ONE_DAY = timedelta(days=1)


def midnight_after(day):
    return datetime.combine(day + ONE_DAY, time(), ZONE).timestamp()


def closes_at(day):
    return midnight_after(day) + 3600


@dataclass
class Game:
    path: str
    day: date
    ended_at: float | None = None
    turns: int | None = None  # if it was solved
    is_pruned: bool = False


@dataclass
class Line:
    name: str
    games: list[Game] = field(default_factory=list)
    state: str = "active"
    is_erased: bool = False

    def game_of(self, day):
        games = [game for game in self.games if game.day == day]
        return min(games, key=lambda game: game.ended_at or float("inf"), default=None)

    def is_done_with(self, day):
        return bool((game := self.game_of(day)) and (game.ended_at or self.is_erased))

    def turns_on(self, day):
        game = self.game_of(day)
        return game.turns if game and game.turns and game.ended_at < closes_at(day) else None


class Model:
    def __init__(self, api, rng):
        self.api, self.rng, self.lines, self.numbers = api, rng, [], count()
        self.league = League(api, time_zone=ZONE.key, max_guesses=MAX_GUESSES)
        self.first_day, self.games_pruned = self.today, 0

    @property
    def today(self):
        return datetime.fromtimestamp(self.api.clock(), ZONE).date()

    def members(self):
        return [line for line in self.lines if not line.is_erased]

    def join(self):
        self.lines.append(line := Line(f"Player {next(self.numbers)}"))
        self.take(line)

    def take(self, line):
        response, game = self.league.ask_for_game(line.name), line.game_of(self.today)
        assert response.status_code == (403 if line.state == "removed" else 200 if game else 201)
        if response.status_code == 201:
            line.games.append(Game(response.headers["Location"], self.today))
        if line.state == "left":
            line.state = "active"

    def finish(self, line):
        if unfinished := [game for game in line.games if not (game.ended_at or game.is_pruned)]:
            game = self.rng.choice(unfinished[-2:])
            game.turns, game.ended_at = self.rng.choice([1, 1, 2, 3, None]), self.api.clock()
            self.league.finish(game.path, game.turns)

    def play(self, line):
        self.take(line)
        self.finish(line)

    def leave(self, line):
        assert self.league.leave(line.name).status_code == 200
        line.state = "removed" if line.state == "removed" else "left"

    def remove(self, line):
        assert self.league.remove(line.name).status_code == 200
        line.state = "removed"

    def merge(self, line):
        if (other := self.rng.choice(self.members())) is not line:
            self.league.merge(line.name, other.name)
            self.lines.remove(other)
            line.games += other.games
            line.state = max(line.state, other.state, key=["left", "active", "removed"].index)

    def erase(self, line):
        assert self.api.delete("/me", headers=self.league.key(line.name)).status_code == 204
        line.name = f"Anonymous {1 + len(self.lines) - len(self.members())}"
        line.state, line.is_erased = "removed" if line.state == "removed" else "left", True

    def prune(self):
        """Prune the games that were last played before yesterday, but never the league itself."""
        self.join()
        cutoff = midnight_after(self.today - 2 * ONE_DAY)
        with closing(Database(self.api.database)) as database:
            prune(database, cutoff, COMMAND_PACE)
        for game in (game for line in self.members() for game in line.games if not game.is_pruned):
            game.is_pruned = self.api.get(game.path).status_code == 404
            self.games_pruned += game.is_pruned

    def wait(self, _):
        now = self.api.clock()
        edges = midnight_after(self.today), closes_at(self.today - ONE_DAY)
        edge = min(moment for moment in edges if moment > now)
        self.api.clock.advance(max(edge - now - self.rng.choice([1, 1, 3]), 1))

    def days_of(self, period, day):
        if period == "all":
            return [self.first_day + n * ONE_DAY for n in range(99)]
        same = {"day": date.toordinal, "week": lambda d: d.isocalendar()[:2]}.get(
            period, lambda d: (d.year, d.month)
        )
        return [near for n in range(-31, 32) if same(near := day + n * ONE_DAY) == same(day)]

    def standing(self, line, viewer, days):
        def is_known(day):
            is_seen = viewer and viewer.state != "removed" and viewer.is_done_with(day)
            return self.api.clock() >= closes_at(day) or (is_seen and line.is_done_with(day))

        played = [day for day in days if line.game_of(day) and is_known(day)]
        turns = [line.turns_on(day) for day in played if line.turns_on(day)]
        streak, day = 0, self.today
        while (is_pending := not is_known(day) and (line.game_of(day) or day == self.today)) or (
            line.turns_on(day)
        ):
            streak, day = streak + (not is_pending), day - ONE_DAY
        today = "playing" if line.game_of(self.today) else "waiting"
        return {
            "player": line.name,
            "points": sum(MAX_GUESSES + 1 - number for number in turns),
            "played": len(played),
            "solved": len(turns),
            "mean_turns": sum(turns) / len(turns) if turns else None,
            "streak_days": streak,
            "today": "done" if line.is_done_with(self.today) else today,
            "left": line.state == "left",
        }

    def check(self):
        viewer = self.rng.choice([None, *self.members()])
        period = self.rng.choice(["day", "week", "month", "all"])
        day = self.today - self.rng.choice([0, 0, 1, 2, 7]) * ONE_DAY
        shown = self.league.state(viewer and viewer.name, period=period, date=day)["standings"]
        days = self.days_of(period, day)
        lines = [self.standing(one, viewer, days) for one in self.lines if one.state != "removed"]
        for line in lines:
            line["rank"] = 1 + sum(other["points"] > line["points"] for other in lines)
        assert {line["player"]: line for line in shown} == {line["player"]: line for line in lines}
        assert [line["rank"] for line in shown] == sorted(line["rank"] for line in lines)


def run(database, seed, steps):
    with serving(database) as api:  # of its own, since this prunes
        act_and_check(api, seed, steps)


def act_and_check(api, seed, steps):
    # The days that follow end a week and a month, and one of them has 23 hours.
    api.clock.set("2026-03-26T12:00:00Z")
    model = Model(api, rng := random.Random(seed))
    acts = {
        model.play: 30,
        model.take: 15,
        model.finish: 15,
        model.wait: 14,
        model.leave: 3,
        model.merge: 4,
        model.remove: 1,
        model.erase: 1,
    }
    for step in range(1, steps + 1):
        api.clock.advance(1)
        if step % 100 == 0:
            model.prune()
        if len(playing := [line for line in model.members() if line.state != "removed"]) < 3:
            model.join()
        else:
            (act,) = rng.choices(list(acts), list(acts.values()))
            act(rng.choice(playing if rng.random() < 0.9 else model.members()))
        model.check()
    assert model.today > date(2026, 4, 1)
    assert model.games_pruned


def test_the_table_is_what_the_games_add_up_to(tmp_path):
    run(tmp_path / "games.db", seed=1, steps=150)


@pytest.mark.slow
def test_the_table_is_what_the_games_add_up_to_over_weeks(database):
    run(database, seed=2, steps=400)
