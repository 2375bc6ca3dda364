"""A match's entrants, to and from rows.

Their totals are updated as rounds end, so the standings cost the same in every round.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from mastermind.domain.account import Caller
from mastermind.domain.entrant import Entrant, Role, Totals
from mastermind.domain.game import GameState, Round, Status
from mastermind.domain.keys import hash_key
from mastermind.domain.match import Match
from mastermind.domain.match_standings import SHOWN_REPLIES, LatestRound
from mastermind.domain.scoring import Score
from mastermind.storage.records.matches import note_whether_owner_plays
from mastermind.storage.records.statement import Among, Fields, Query, Write
from mastermind.storage.records.tables import entrants, games, guesses

IN_MATCH = entrants.c.match_id == bindparam("match")
IN_MATCHES = Among(entrants.c.match_id, "matches")
IN_SEAT = IN_MATCH & (entrants.c.seat == bindparam("seat_number"))
IS_LATEST_ROUND = (
    (games.c.match_id == entrants.c.match_id)
    & (games.c.round == entrants.c.rounds_taken)
    & (games.c.seat == entrants.c.seat)
)

IN_ORDER = select(entrants).where(IN_MATCH).order_by(entrants.c.seat)
ALL = Query(IN_ORDER)
WITH_KEY = Query(IN_ORDER.where(entrants.c.key_hash == bindparam("hash")))
OF_ACCOUNT = Query(IN_ORDER.where(entrants.c.account == bindparam("account")))
RIVAL = Query(IN_ORDER.where(entrants.c.seat != bindparam("seat_number")))
WITH_LATEST_ROUND = Query(
    select(entrants, games.c.status, games.c.turns.label("latest_turns"))
    .outerjoin(games, IS_LATEST_ROUND)
    .where(IN_MATCHES)
)
LATEST_REPLIES = Query(
    select(entrants.c.match_id, entrants.c.seat, *guesses.c[Score._fields])
    .join_from(entrants, games, IS_LATEST_ROUND)
    .join(guesses)
    .where(IN_MATCHES, guesses.c.turn > games.c.turns - SHOWN_REPLIES)
    .order_by(entrants.c.match_id, entrants.c.seat, guesses.c.turn)
)
UPDATE = update(entrants).where(IN_SEAT)
ADD = Write(insert(entrants))
TAKE_ROUND = Write(UPDATE)
REMOVE = delete(entrants).where(IN_SEAT)
ADD_TOTALS = Write(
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
        account=row["account"],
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
            "account": entrant.account,
            **entrant.totals._asdict(),
        }
        for entrant in new_entrants
    ]
    ADD.run(connection, rows)
    note_whether_owner_plays(connection, match_id)


def load_all(connection: Connection, match_id: str) -> list[Entrant]:
    return [entrant_from(row) for row in ALL.all(connection, match=match_id)]


def find_by_key(connection: Connection, match_id: str, key: str) -> Entrant | None:
    row = WITH_KEY.first(connection, match=match_id, hash=hash_key(key))
    return None if row is None else entrant_from(row)


def find(connection: Connection, match_id: str, caller: Caller) -> Entrant | None:
    """Find the caller's seat. A merged player may have two, and then gets the first."""
    if caller.key is not None or caller.account is None:
        return find_by_key(connection, match_id, caller.key or "")
    row = OF_ACCOUNT.first(connection, match=match_id, account=caller.account.number)
    return None if row is None else entrant_from(row)


def find_rival(connection: Connection, match_id: str, entrant: Entrant) -> Entrant | None:
    """Find the other entrant of a duel."""
    row = RIVAL.first(connection, **seat_of(match_id, entrant.seat))
    return None if row is None else entrant_from(row)


def take_round(connection: Connection, round: Round) -> None:
    row = seat_of(round.match_id, round.seat) | {"rounds_taken": round.number}
    TAKE_ROUND.run(connection, [row])


def save_identity(connection: Connection, match_id: str, entrant: Entrant) -> None:
    """Store an entrant's name, key and player."""
    row = {name: getattr(entrant, name) for name in ("player", "name_key", "key_hash", "account")}
    connection.execute(UPDATE, seat_of(match_id, entrant.seat) | row)


def replace_account(connection: Connection, match_id: str, old: int, new: int) -> None:
    theirs = update(entrants).filter_by(match_id=match_id, account=old)
    connection.execute(theirs.values(account=new))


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
    ADD_TOTALS.run(connection, rows)


def load_seats(
    connection: Connection, matches: Sequence[Match]
) -> dict[str, list[tuple[Entrant, LatestRound]]]:
    """Return each match's entrants with their latest rounds, keyed by match id."""
    showing = {match.id for match in matches if match.settings.show_replies}
    replies: dict[tuple[str, int], list[Score]] = defaultdict(list)
    if showing:
        for row in LATEST_REPLIES.all(connection, matches=list(showing)):
            score = Score(row["correct_letters"], row["letters_in_correct_place"])
            replies[row["match_id"], row["seat"]].append(score)

    seats: dict[str, list[tuple[Entrant, LatestRound]]] = {match.id: [] for match in matches}
    for row in WITH_LATEST_ROUND.all(connection, matches=list(seats)):
        match_id = row["match_id"]
        shown = replies[match_id, row["seat"]] if match_id in showing else None
        status = row["status"] and Status(row["status"])
        latest = LatestRound(status, row["latest_turns"] or 0, shown)
        seats[match_id].append((entrant_from(row), latest))
    return seats
