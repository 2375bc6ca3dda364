"""Finding the names that players have given, and removing a name wherever it appears."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, null, select, update

from mastermind.domain.names import name_key, squeezed
from mastermind.domain.refusals import LeagueNotFound, MatchNotFound
from mastermind.storage.connections.database import Database
from mastermind.storage.records import (
    accounts,
    entrants,
    leagues,
    matches,
    members,
    results,
    rounds,
    tables,
)
from mastermind.storage.upkeep.pace import COMMAND_PACE, Done, scan, work_through

ROWS_PER_FETCH = 5000
ROWS_PER_STEP = 100


class Place(NamedTuple):
    """A column that holds names."""

    names: Column[str]
    kind: str
    id: Column[str] | None  # the id of the contest that shows them; None for a player's own
    key: Column[Any]  # the column by which `unname` finds a row
    # Given the name's key, this is a `Step` that takes the name off those rows.
    unname: Callable[[str, Connection, Sequence[Any]], Done]


class Mention(NamedTuple):
    """A name, as it was spelt, in one row."""

    name: str
    id: str | None
    key: Any
    place: Place


def unname_player(key: str, connection: Connection, numbers: Sequence[int]) -> Done:
    for number, row in accounts.lock_rows(connection, [numbers[0]]).items():
        if name_key(row["name"] or "") == key:  # they may have changed it since the search
            connection.execute(update(tables.accounts).filter_by(number=number).values(name=None))
    return Done(1)


def unname_games(_key: str, connection: Connection, ids: Sequence[str]) -> Done:
    """Remove the names of these games, which takes them off their challenges' lists."""
    batch = list(ids[:ROWS_PER_STEP])
    connection.execute(update(tables.games).where(tables.games.c.id.in_(batch)).values(player=None))
    results.remove_lines_of_games(connection, batch)
    return Done(len(batch))


def unname_attempts(connection: Connection, game_ids: Sequence[str]) -> Done:
    batch, attempts = game_ids[:ROWS_PER_STEP], tables.attempts
    connection.execute(update(attempts).where(attempts.c.game_id.in_(batch)).values(name_key=None))
    return Done(len(batch))


def unname_in_match(key: str, connection: Connection, ids: Sequence[str]) -> Done:
    """Give the entrant and their games a neutral name. They keep their seat, key and wins."""
    id = ids[0]
    try:
        matches.load(connection, id, lock=True, even_if_deleted=True)
    except MatchNotFound:
        return Done(1)
    neutral = rounds.neutral_name_in(connection, id)
    their_wins = update(tables.earlier_wins).filter_by(match_id=id, name_key=key)
    connection.execute(their_wins.values(player=neutral, name_key=name_key(neutral)))
    for entrant in entrants.load_all(connection, id):
        if entrant.name_key == key:  # an old match can hold both "Ann Lee" and "AnnLee"
            rounds.rename_seat(connection, id, entrant.renamed(neutral))
            neutral = rounds.neutral_name_in(connection, id)
    matches.mark_changed(connection, [id])
    return Done(1)


def unname_in_league(key: str, connection: Connection, ids: Sequence[str]) -> Done:
    """Give a member a neutral name, and keep their points. A league's own name is cleared."""
    try:
        league = leagues.load(connection, ids[0], lock=True, even_if_deleted=True)
    except LeagueNotFound:
        return Done(1)
    if league.name and name_key(league.name) == key:
        connection.execute(update(tables.leagues).filter_by(id=league.id).values(name=None))
    named = select(tables.members).filter_by(league_id=league.id, name_key=key)
    for row in connection.execute(named).mappings().all():
        members.unname(connection, league.id, members.member_from(row))
    return Done(1)


account, game = tables.accounts.c, tables.games.c
seat, win = tables.entrants.c, tables.earlier_wins.c
league, member = tables.leagues.c, tables.members.c
# A challenge's lines, and a match's games, only repeat names that are stored in one of these
# places.
PLACES = [
    # A player's own name comes first, because it is copied into whatever they join.
    Place(account.name, "player", None, account.number, unname_player),
    Place(game.player, "challenge", game.challenge_id, game.id, unname_games),
    Place(seat.player, "match", seat.match_id, seat.match_id, unname_in_match),
    Place(win.player, "match", win.match_id, win.match_id, unname_in_match),
    Place(league.name, "league", league.id, league.id, unname_in_league),
    Place(member.player, "league", member.league_id, member.league_id, unname_in_league),
    Place(game.player, "league", game.league_id, game.id, unname_games),
]


def search(database: Database, is_wanted: Callable[[str], bool]) -> list[Mention]:
    """Find the wanted names. Python compares them, since SQL cannot fold them as we do."""
    is_wanted = cache(is_wanted)

    def mentions(connection: Connection) -> Iterable[Mention]:
        for place in PLACES:
            id = null() if place.id is None else place.id
            query = select(place.names, id, place.key).where(place.names.is_not(None))
            if place.id is not None:
                query = query.where(place.id.is_not(None))
            rows = connection.execute(query.execution_options(yield_per=ROWS_PER_FETCH))
            yield from (Mention(name, id, key, place) for name, id, key in rows if is_wanted(name))

    return database.read(lambda connection: list(mentions(connection)))


def names_containing(database: Database, text: str) -> list[Mention]:
    part = squeezed(text)
    return search(database, lambda name: part in squeezed(name))


def find_name(database: Database, name: str) -> list[Mention]:
    whole = squeezed(name)
    return search(database, lambda stored: squeezed(stored) == whole)


def remove_name(database: Database, name: str) -> list[Mention]:
    """Remove a name everywhere, in any case or spacing, and return where it was."""

    def find_and_unname() -> list[Mention]:
        found = find_name(database, name)
        for place in PLACES:
            keys = list({mention.key: None for mention in found if mention.place is place})
            work_through(database, keys, partial(place.unname, name_key(name)), COMMAND_PACE)
        return found

    if found := find_and_unname():
        found += find_and_unname()  # a rematch or a join may have copied the name meanwhile
        # An attempt keeps the name's key, even after its game has been removed.
        attempt = tables.attempts.c
        for ids in scan(database, attempt.game_id, attempt.name_key == name_key(name)):
            work_through(database, ids, unname_attempts, COMMAND_PACE)
    return found
