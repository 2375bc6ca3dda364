"""Withdrawals, duels and the idle limit; short keys for names; a challenge's unsolved games."""

from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

ROWS_PER_STEP = 5000


def upgrade() -> None:
    extend_matches()
    extend_entrants()
    list_unsolved_games()


def extend_matches() -> None:
    op.add_column("matches", sa.Column("idle_limit_seconds", sa.Integer))
    op.add_column(
        "matches", sa.Column("duel", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("matches", sa.Column("end_reason", sa.Text))
    op.add_column(
        "matches", sa.Column("entrants_seated", sa.Integer, nullable=False, server_default="0")
    )
    # A worker of release 1.1.0 does not check the schema. Without these two columns it can load
    # no match, so it cannot play a duel or a withdrawn seat by its own rules.
    op.execute("ALTER TABLE matches RENAME COLUMN games_left TO entrants_done")
    op.execute("ALTER TABLE matches RENAME COLUMN secret TO private_seed")
    its_entrants = "SELECT count(*) FROM entrants WHERE match_id = matches.id"
    op.execute(
        f"UPDATE matches SET entrants_seated = ({its_entrants}),"
        f" entrants_done = ({its_entrants} AND rounds_ended = matches.rounds)"
    )


def extend_entrants() -> None:
    op.add_column("entrants", sa.Column("pattern", sa.Text))
    op.add_column("entrants", sa.Column("withdrawn_by", sa.Text))
    op.execute("ALTER TABLE entrants RENAME COLUMN folded_player TO name_key")
    # "Ann Lee" and "AnnLee" now get the same key. No index forbids that, so both keep their seats.
    next_step = sa.text(
        "SELECT match_id, seat, name_key FROM entrants WHERE (match_id, seat) > (:match, :seat)"
        f" ORDER BY match_id, seat LIMIT {ROWS_PER_STEP}"
    )
    store = sa.text("UPDATE entrants SET name_key = :key WHERE match_id = :match AND seat = :seat")
    connection, last = op.get_bind(), {"match": "", "seat": 0}
    while rows := connection.execute(next_step, last).all():
        keys = [{"match": match, "seat": seat, "key": key_of(name)} for match, seat, name in rows]
        connection.execute(store, keys)
        last = keys[-1]


def key_of(folded_name: str) -> str:
    return sha256(folded_name.replace(" ", "").encode()).hexdigest()[:32]


def list_unsolved_games() -> None:
    op.create_table(
        "unsolved",
        sa.Column(
            "game",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            sa.ForeignKey("games.number", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("challenge_id", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.Double, nullable=False),
    )
    op.execute(
        "INSERT INTO unsolved SELECT number, challenge_id, player, status, turns, changed_at"
        " FROM games WHERE challenge_id IS NOT NULL AND player IS NOT NULL"
        " AND status IN ('lost', 'resigned')"
    )
    op.create_index("unsolved_in_order", "unsolved", ["challenge_id", "finished_at", "game"])
