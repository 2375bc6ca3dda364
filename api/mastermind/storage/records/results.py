"""A challenge's counts and lists, kept in the transaction that changes its games."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, select, union

from mastermind.domain import challenge
from mastermind.domain.challenge import LISTED_GAMES, PLAYED, Results, ScoreboardLine, UnsolvedLine
from mastermind.domain.game import GameState, Status
from mastermind.domain.ids import could_be_id
from mastermind.storage.records.statement import Among, Query, Write, adding_to
from mastermind.storage.records.tables import challenges, games, standings, tallies, unsolved

# These two tallies count changes to the lists, only so that the version rises with each.
DEPARTED = "departed"
UNSOLVED = "unsolved"

TALLIES = Query(
    select(tallies.c.what, tallies.c.turns, tallies.c.games)
    .filter_by(challenge_id=bindparam("id"))
    .order_by(tallies.c.what, tallies.c.turns)
)
SCOREBOARD = Query(
    select(*standings.c[ScoreboardLine._fields])
    .where(standings.c.challenge_id == bindparam("id"))
    .order_by(*standings.c["turns", "duration_seconds", "finished_at", "game"])
    .limit(LISTED_GAMES)
)
FIRST_UNSOLVED = Query(
    select(*unsolved.c[UnsolvedLine._fields])
    .where(unsolved.c.challenge_id == bindparam("id"))
    .order_by(*unsolved.c["finished_at", "game"])
    .limit(LISTED_GAMES)
)
VERSIONS = (
    select(challenges.c.id, func.sum(tallies.c.games))
    .outerjoin_from(challenges, tallies)
    .where(challenges.c.id.in_(bindparam("ids", expanding=True)))
    .group_by(challenges.c.id)
)
CHALLENGES_OF_LINES = [
    Query(select(lines.c.challenge_id).where(Among(lines.c.game, "numbers")))
    for lines in (standings, unsolved)
]
ADD_SOLVED = Write(insert(standings))
ADD_UNSOLVED = Write(insert(unsolved))
ADD_TALLIES = adding_to(tallies, "games")


def count(connection: Connection, changes: Sequence[tuple[int, GameState, GameState]]) -> None:
    """Update the results. Each change is a game's row number, the game before and the one after."""
    raised: Counter[tuple[str | None, str, int]] = Counter()
    ranked, failed = [], []
    for number, before, after in changes:
        raised.update((after.challenge_id, *tally) for tally in challenge.tallies(before, after))
        where = {"game": number, "challenge_id": after.challenge_id, "finished_at": after.ended_at}
        if solved := challenge.scoreboard_line(after):
            ranked.append(solved._asdict() | where)
        elif line := challenge.unsolved_line(after):
            failed.append(line._asdict() | where | {"status": line.status.value})
            raised[after.challenge_id, UNSOLVED, 0] += 1
    ADD_SOLVED.run(connection, ranked)
    ADD_UNSOLVED.run(connection, failed)
    # Last, since every game needs these rows and they stay locked.
    add_to_tallies(connection, raised)


def count_departures(connection: Connection, numbers: list[int]) -> None:
    """Count the lines that are deleted with these games, so watchers get an update."""
    lines = [row for query in CHALLENGES_OF_LINES for row in query.all(connection, numbers=numbers)]
    add_to_tallies(connection, Counter((line["challenge_id"], DEPARTED, 0) for line in lines))


def remove_lines_of_games(connection: Connection, game_ids: list[str]) -> None:
    """Take these games' lines out of the results. The counts stay."""
    numbers = list(connection.scalars(select(games.c.number).where(games.c.id.in_(game_ids))))
    count_departures(connection, numbers)
    for lines in (standings, unsolved):
        connection.execute(delete(lines).where(lines.c.game.in_(numbers)))


def load_names(connection: Connection, challenge_id: str) -> Sequence[str]:
    """Return each name that has a line in the results, as it was spelt."""
    names = (select(t.c.player).filter_by(challenge_id=challenge_id) for t in (standings, unsolved))
    return connection.scalars(union(*names)).all()


def remove_lines(connection: Connection, challenge_id: str, names: Collection[str]) -> None:
    """Take the lines with exactly these names out of the results. The counts stay."""
    removed: Counter[tuple[str | None, str, int]] = Counter()
    for lines in (standings, unsolved):
        theirs = delete(lines).filter_by(challenge_id=challenge_id).where(lines.c.player.in_(names))
        removed[challenge_id, DEPARTED, 0] += connection.execute(theirs).rowcount
    add_to_tallies(connection, +removed)


def add_to_tallies(connection: Connection, raised: Counter[tuple[str | None, str, int]]) -> None:
    rows = [
        {"challenge_id": id, "what": what, "turns": turns, "games": count}
        for (id, what, turns), count in sorted(raised.items())  # so that no two workers deadlock
    ]
    ADD_TALLIES.run(connection, rows)


def load_versions(connection: Connection, challenge_ids: Collection[str]) -> dict[str, int]:
    """Return the sum of each challenge's tallies, which rises whenever its results change."""
    ids = [id for id in challenge_ids if could_be_id(id)]
    return {id: int(total or 0) for id, total in connection.execute(VERSIONS, {"ids": ids})}


def load(connection: Connection, challenge_id: str) -> Results:
    counts = TALLIES.all(connection, id=challenge_id)
    totals = {row["what"]: row["games"] for row in counts}
    return Results(
        played=totals.get(PLAYED, 0),
        lost=totals.get(Status.LOST, 0),
        resigned=totals.get(Status.RESIGNED, 0),
        distribution={row["turns"]: row["games"] for row in counts if row["what"] == Status.SOLVED},
        scoreboard=[ScoreboardLine(**row) for row in SCOREBOARD.all(connection, id=challenge_id)],
        unsolved=[
            UnsolvedLine(row["player"], Status(row["status"]), row["turns"])
            for row in FIRST_UNSOLVED.all(connection, id=challenge_id)
        ],
    )
