"""A match's entrants, to and from rows.

Their totals are kept as rounds end, so the standings cost the same in every round.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mastermind.domain.entrant import Entrant, Role, Totals
from mastermind.domain.game import GameState, Round, Status
from mastermind.domain.keys import hash_key
from mastermind.domain.match import Match
from mastermind.domain.match_standings import SHOWN_REPLIES, LatestRound
from mastermind.domain.scoring import Score
from mastermind.storage.records.secrets import Fields
from mastermind.storage.records.tables import entrants, games, guesses

IN_MATCH = entrants.c.match_id == bindparam("match")
IN_MATCHES = entrants.c.match_id.in_(bindparam("matches", expanding=True))
IN_SEAT = IN_MATCH & (entrants.c.seat == bindparam("seat_number"))
IS_LATEST_ROUND = (
    (games.c.match_id == entrants.c.match_id)
    & (games.c.round == entrants.c.rounds_taken)
    & (games.c.seat == entrants.c.seat)
)

ALL = select(entrants).where(IN_MATCH).order_by(entrants.c.seat)
FIND = select(entrants).where(IN_MATCH, entrants.c.key_hash == bindparam("hash"))
RIVAL = select(entrants).where(IN_MATCH, entrants.c.seat != bindparam("seat_number"))
WITH_LATEST_ROUND = (
    select(entrants, games.c.status, games.c.turns.label("latest_turns"))
    .outerjoin(games, IS_LATEST_ROUND)
    .where(IN_MATCHES)
)
LATEST_REPLIES = (
    select(entrants.c.match_id, entrants.c.seat, *guesses.c[Score._fields])
    .join_from(entrants, games, IS_LATEST_ROUND)
    .join(guesses)
    .where(IN_MATCHES, guesses.c.turn > games.c.turns - SHOWN_REPLIES)
    .order_by(entrants.c.match_id, entrants.c.seat, guesses.c.turn)
)
UPDATE = update(entrants).where(IN_SEAT)
REMOVE = delete(entrants).where(IN_SEAT)
ADD_TOTALS = (
    update(entrants)
    .where(IN_SEAT)
    .values({name: entrants.c[name] + bindparam(f"more_{name}") for name in Totals._fields})
)


def entrant_from(row: Fields) -> Entrant:
    return Entrant(
        seat=row["seat"],
        player=row["player"],
        name_key=row["name_key"],
        key_hash=row["key_hash"],
        pattern=row["pattern"],
        rounds_taken=row["rounds_taken"],
        withdrawn_by=row["withdrawn_by"] and Role(row["withdrawn_by"]),
        is_removed=row["is_removed"],
        totals=Totals(*(row[name] for name in Totals._fields)),
    )


def seat_of(match_id: str, seat: int) -> dict[str, object]:
    return {"match": match_id, "seat_number": seat}


def add(connection: Connection, match_id: str, new_entrants: Sequence[Entrant]) -> None:
    rows = [
        {
            "match_id": match_id,
            "seat": entrant.seat,
            "player": entrant.player,
            "name_key": entrant.name_key,
            "key_hash": entrant.key_hash,
            "pattern": entrant.pattern,
            "rounds_taken": entrant.rounds_taken,
            **entrant.totals._asdict(),
        }
        for entrant in new_entrants
    ]
    if rows:
        connection.execute(insert(entrants), rows)


def load_all(connection: Connection, match_id: str) -> list[Entrant]:
    return [entrant_from(row) for row in connection.execute(ALL, {"match": match_id}).mappings()]


def find(connection: Connection, match_id: str, key: str | None) -> Entrant | None:
    wanted = {"match": match_id, "hash": hash_key(key or "")}
    row = connection.execute(FIND, wanted).mappings().first()
    return None if row is None else entrant_from(row)


def find_rival(connection: Connection, match_id: str, entrant: Entrant) -> Entrant | None:
    """In a duel, whoever has the other seat."""
    row = connection.execute(RIVAL, seat_of(match_id, entrant.seat)).mappings().first()
    return None if row is None else entrant_from(row)


def take_round(connection: Connection, round: Round) -> None:
    connection.execute(UPDATE, seat_of(round.match_id, round.seat) | {"rounds_taken": round.number})


def mark_withdrawn(connection: Connection, match_id: str, entrant: Entrant) -> None:
    by = entrant.withdrawn_by and entrant.withdrawn_by.value
    marks = {"withdrawn_by": by, "is_removed": entrant.is_removed}
    connection.execute(UPDATE, seat_of(match_id, entrant.seat) | marks)


def remove(connection: Connection, match_id: str, entrant: Entrant) -> None:
    connection.execute(REMOVE, seat_of(match_id, entrant.seat))


def count_ended(connection: Connection, ended: Iterable[GameState]) -> None:
    """Add games that have just ended to their entrants' totals."""
    rows = [
        seat_of(game.round.match_id, game.round.seat)
        | {f"more_{name}": more for name, more in Totals.of_round(game)._asdict().items()}
        for game in ended
        if game.round
    ]
    if rows:
        connection.execute(ADD_TOTALS, rows)


def load_seats(
    connection: Connection, matches: Sequence[Match]
) -> dict[str, list[tuple[Entrant, LatestRound]]]:
    """By match id, each entrant with their latest round."""
    showing = {match.id for match in matches if match.settings.show_replies}
    replies: dict[tuple[str, int], list[Score]] = defaultdict(list)
    if showing:
        found = connection.execute(LATEST_REPLIES, {"matches": list(showing)})
        for match_id, seat, total, in_place in found.all():
            replies[match_id, seat].append(Score(total, in_place))

    seats: dict[str, list[tuple[Entrant, LatestRound]]] = {match.id: [] for match in matches}
    for row in connection.execute(WITH_LATEST_ROUND, {"matches": list(seats)}).mappings().all():
        match_id = row["match_id"]
        shown = replies[match_id, row["seat"]] if match_id in showing else None
        status = row["status"] and Status(row["status"])
        latest = LatestRound(status, row["latest_turns"] or 0, shown)
        seats[match_id].append((entrant_from(row), latest))
    return seats
