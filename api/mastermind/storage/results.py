"""A challenge's counts and scoreboard, kept in the transaction that changes its games."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, insert, select

from mastermind.domain import challenge
from mastermind.domain.challenge import PLAYED, SCOREBOARD_SIZE, Results, Standing
from mastermind.domain.game import Game, Status
from mastermind.storage.database import upsert
from mastermind.storage.tables import standings, tallies

TALLIES = (
    select(tallies.c.what, tallies.c.turns, tallies.c.games)
    .filter_by(challenge_id=bindparam("id"))
    .order_by(tallies.c.what, tallies.c.turns)
)
SCOREBOARD = (
    select(*standings.c[Standing._fields])
    .where(standings.c.challenge_id == bindparam("id"))
    .order_by(*standings.c["turns", "duration_seconds", "finished_at", "game"])
    .limit(SCOREBOARD_SIZE)
)


def count(connection: Connection, changes: Sequence[tuple[int, Game, Game]]) -> None:
    """Each change is a game's row number, the game before and the game after."""
    raised: Counter[tuple[str | None, str, int]] = Counter()
    ranked = []
    for number, before, after in changes:
        raised.update((after.challenge_id, *tally) for tally in challenge.tallies(before, after))
        if standing := challenge.standing(after):
            where = {"game": number, "challenge_id": after.challenge_id}
            ranked.append(standing._asdict() | where | {"finished_at": after.ended_at})
    if ranked:
        connection.execute(insert(standings), ranked)
    if raised:
        # Last, since every player wants these rows; in order, so that no two workers deadlock.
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


def load(connection: Connection, challenge_id: str) -> Results:
    counts = connection.execute(TALLIES, {"id": challenge_id}).all()
    totals = {what: games for what, _, games in counts}
    return Results(
        played=totals.get(PLAYED, 0),
        lost=totals.get(Status.LOST, 0),
        resigned=totals.get(Status.RESIGNED, 0),
        distribution={turns: games for what, turns, games in counts if what == Status.SOLVED},
        scoreboard=[Standing(*row) for row in connection.execute(SCOREBOARD, {"id": challenge_id})],
    )
