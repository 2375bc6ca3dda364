"""A challenge's counts and lists, kept in the transaction that changes its games."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, select, union

from mastermind.domain import challenge
from mastermind.domain.challenge import LISTED_GAMES, PLAYED, Results, ScoreboardLine, UnsolvedLine
from mastermind.domain.game import GameState, Status
from mastermind.domain.ids import could_be_id
from mastermind.storage.connections.database import upsert
from mastermind.storage.records.statement import Among, Query
from mastermind.storage.records.tables import challenges, standings, tallies, unsolved

# These two tallies count changes to the lists, only so that the version rises with each.
DEPARTED = "departed"
UNSOLVED = "unsolved"

TALLIES = (
    select(tallies.c.what, tallies.c.turns, tallies.c.games)
    .filter_by(challenge_id=bindparam("id"))
    .order_by(tallies.c.what, tallies.c.turns)
)
SCOREBOARD = (
    select(*standings.c[ScoreboardLine._fields])
    .where(standings.c.challenge_id == bindparam("id"))
    .order_by(*standings.c["turns", "duration_seconds", "finished_at", "game"])
    .limit(LISTED_GAMES)
)
FIRST_UNSOLVED = (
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
    for table, rows in ((standings, ranked), (unsolved, failed)):
        if rows:
            connection.execute(insert(table), rows)
    add_to_tallies(connection, raised)  # last, to lock these much-wanted rows only briefly


def count_departures(connection: Connection, game_numbers: list[int]) -> None:
    """Count the lines that are deleted with these games, so watchers get an update."""
    rows = [
        row for find in CHALLENGES_OF_LINES for row in find.all(connection, numbers=game_numbers)
    ]
    add_to_tallies(connection, Counter((row["challenge_id"], DEPARTED, 0) for row in rows))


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
    if raised:
        # The rows are sorted, so that no two workers deadlock.
        add = upsert(connection, tallies)
        connection.execute(
            add.on_conflict_do_update(
                index_elements=list(tallies.primary_key),
                set_={"games": tallies.c.games + add.excluded.games},
            ),
            [
                {"challenge_id": id, "what": what, "turns": turns, "games": games}
                for (id, what, turns), games in sorted(raised.items())
            ],
        )


def load_versions(connection: Connection, challenge_ids: Collection[str]) -> dict[str, int]:
    """Return the sum of each challenge's tallies, which rises whenever its results change."""
    ids = [id for id in challenge_ids if could_be_id(id)]
    return {id: int(total or 0) for id, total in connection.execute(VERSIONS, {"ids": ids})}


def load(connection: Connection, challenge_id: str) -> Results:
    counts = connection.execute(TALLIES, {"id": challenge_id}).all()
    totals = {what: games for what, _, games in counts}
    return Results(
        played=totals.get(PLAYED, 0),
        lost=totals.get(Status.LOST, 0),
        resigned=totals.get(Status.RESIGNED, 0),
        distribution={turns: games for what, turns, games in counts if what == Status.SOLVED},
        scoreboard=[
            ScoreboardLine(*row) for row in connection.execute(SCOREBOARD, {"id": challenge_id})
        ],
        unsolved=[
            UnsolvedLine(player, Status(status), turns)
            for player, status, turns in connection.execute(FIRST_UNSOLVED, {"id": challenge_id})
        ],
    )
