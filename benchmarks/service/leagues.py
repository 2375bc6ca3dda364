"""A league's table as the league grows old, and guesses in leagues."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from benchmarks.service.load import Round, compare, ratio, verdict
from benchmarks.service.stage import FIVE_TURNS, PATTERN, Ours, Stage, move
from mastermind.domain.board import Board
from mastermind.domain.game import GameState
from mastermind.domain.ids import new_id
from mastermind.domain.league import MOST_MEMBERS, League, Member
from mastermind.domain.league_standings import Period
from mastermind.domain.match_settings import DAY_SECONDS
from mastermind.domain.rules import Rules
from mastermind.domain.secret import Secret
from mastermind.service.games import play_all
from mastermind.storage.records import accounts, games, league_days, leagues, members

IN_ORDER = Path(__file__).with_name("in_order.lua")
RULES = Rules(Board(6, 4), max_guesses=10)
SHORT_GAMES = Rules(Board(6, 4), max_guesses=len(FIVE_TURNS))
GAMES_PER_SECOND = 4000  # more than a worker can finish


def store_league(connection: Connection, rules: Rules, now: float) -> tuple[League, list[Member]]:
    league = League.create(rules, None, "UTC", "owner", None, now)
    leagues.add(connection, league)
    players = [accounts.add(connection, new_id(), None, "UTC", now) for _ in range(MOST_MEMBERS)]
    return league, [members.add(connection, league.id, one, f"Bot {one.number}") for one in players]


def take_games(
    connection: Connection, league: League, joined: list[Member], now: float
) -> list[str]:
    taken = []
    for member in joined:
        game = league.start_game(member, now)
        league_days.take(connection, member.number, game)
        taken.append(game._replace(secret=replace(game.secret, pattern=PATTERN)))
    games.add(connection, taken)
    return [game.id for game in taken]


def play_day(connection: Connection, league: League, joined: list[Member], now: float) -> None:
    ids = take_games(connection, league, joined, now)
    play_all(connection, [move(id, PATTERN)._replace(made_at=now) for id in ids])


def league_after(ours: Ours, days: int) -> str:
    """A full league in which everyone has solved every day's game. Returns its path."""
    moments = [time.time() - ago * DAY_SECONDS for ago in reversed(range(days))]
    league, joined = ours.database.write(partial(store_league, rules=RULES, now=moments[0]))
    for now in moments:
        ours.database.write(partial(play_day, league=league, joined=joined, now=now))
    return f"/leagues/{league.id}"


def league_table(stage: Stage) -> None:
    servers = {"a week": (Ours(stage), 7), "a year": (Ours(stage), 365)}
    paths = {age: league_after(ours, days) for age, (ours, days) in servers.items()}
    for period in Period:
        loads = {
            f"{period}, after {age}": ours.reads([f"{paths[age]}?period={period}"], connections=1)
            for age, (ours, _) in servers.items()
        }
        young, old = compare(loads, rounds=5, seconds=1).values()
        verdict(
            f"the table's time for {period}, a year over a week",
            ratio("median_ms", old, young),
            most=2,
        )


def plain_games(connection: Connection) -> list[str]:
    secret = Secret.make(SHORT_GAMES, pattern=PATTERN)
    started = [GameState.start(secret, time.time()) for _ in range(MOST_MEMBERS)]
    games.add(connection, started)
    return [game.id for game in started]


def league_games(connection: Connection) -> list[str]:
    now = time.time()
    return take_games(connection, *store_league(connection, SHORT_GAMES, now), now)


@dataclass
class WholeGames:
    """Games that are played to their end, five guesses each. They are new for each round."""

    ours: Ours
    start_some: Callable[[Connection], list[str]]

    def run(self, seconds: int) -> Round:
        ids: list[str] = []
        for _ in range(seconds * GAMES_PER_SECOND // MOST_MEMBERS):
            ids += self.ours.database.write(self.start_some) * len(FIVE_TURNS)
        return self.ours.guesses(ids, script=IN_ORDER).run(seconds)


def league_guesses(stage: Stage) -> None:
    loads = {
        "guesses in plain games": WholeGames(Ours(stage), plain_games),
        "guesses in leagues": WholeGames(Ours(stage), league_games),
    }
    plain, in_leagues = compare(loads, rounds=9, seconds=1).values()
    verdict("guesses in leagues over plain ones", ratio("rate", in_leagues, plain), least=0.7)
