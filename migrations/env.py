"""Run by `mastermind migrate`, which owns the connection, its lock and its transaction."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
