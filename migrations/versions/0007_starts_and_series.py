"""Matches that wait for their owner; removing an entrant who has finished; wins over rematches."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

MOST_CARRIED = 200


def upgrade() -> None:
    op.add_column("matches", flag("wait_for_owner"))
    # This stays false for stored matches, so that the upgrade moves no deadline.
    op.add_column("matches", flag("someone_finished"))
    op.add_column("matches", sa.Column("started_at", sa.Double))
    op.execute("UPDATE matches SET started_at = created_at")
    op.add_column("entrants", flag("is_removed"))
    op.execute("UPDATE entrants SET is_removed = true WHERE withdrawn_by = 'owner'")
    count_earlier_wins(
        op.create_table(
            "earlier_wins",
            sa.Column(
                "match_id",
                sa.Text,
                sa.ForeignKey("matches.id", ondelete="CASCADE"),
                primary_key=True,
            ),
            sa.Column("line", sa.Integer, primary_key=True),
            sa.Column("player", sa.Text, nullable=False),
            sa.Column("name_key", sa.Text, nullable=False),
            sa.Column("wins", sa.Integer, nullable=False),
            sqlite_with_rowid=False,
        )
    )


def flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def count_earlier_wins(earlier_wins: sa.Table) -> None:
    """Follow each chain of rematches, and store with each the wins of the matches before it."""
    connection = op.get_bind()
    links = sa.text("SELECT id, rematch_id FROM matches WHERE rematch_id IS NOT NULL")
    results = sa.text(
        "SELECT e.player, e.name_key, e.solved, e.is_removed, e.solved_microseconds AS took,"
        " e.solved_turns + (m.rounds - e.solved) * (m.max_guesses + 1) AS score,"
        " m.ended_at < m.ends_at AND e.withdrawn_by IS NULL AND (e.rounds_ended < m.rounds"
        "  OR (g.status = 'lost' AND g.turns < m.max_guesses)) AS cut_off_by_owner"
        " FROM entrants e JOIN matches m ON m.id = e.match_id LEFT JOIN games g"
        "  ON g.match_id = e.match_id AND g.round = e.rounds_taken AND g.seat = e.seat"
        " WHERE e.match_id = :id ORDER BY e.seat"
    )
    rematch_of: dict[str, str] = dict(connection.execute(links).all())
    for first in rematch_of.keys() - rematch_of.values():
        id, lines = first, dict[str, dict[str, Any]]()
        while id in rematch_of:
            for winner in winners(connection.execute(results, {"id": id}).all()):
                line = lines.setdefault(winner.name_key, {"name_key": winner.name_key, "wins": 0})
                line.update(player=winner.player, wins=line["wins"] + 1)
            id = rematch_of[id]
            best = sorted(lines.values(), key=lambda line: -line["wins"])[:MOST_CARRIED]
            if rows := [line | {"match_id": id, "line": n} for n, line in enumerate(best, 1)]:
                connection.execute(sa.insert(earlier_wins), rows)


def winners(entrants: Sequence[Any]) -> list[Any]:
    """The rule for winners as it is at this revision, which later code must not change."""
    best = min(((one.score, one.took) for one in entrants), default=None)
    leaders = [one for one in entrants if (one.score, one.took) == best]
    rivals = [one for one in entrants if (one.score, one.took) != best]
    removed_all = rivals and all(one.is_removed for one in rivals)
    if removed_all or any(one.cut_off_by_owner for one in entrants):
        return []
    return [one for one in leaders if one.solved and not one.is_removed]
