"""What a transaction did, for the metrics. It is reported only after its commit."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from mastermind.domain.game import Status

KEY = "activity"  # in `Connection.info`; the writer puts an Activity there only if metrics are on


@dataclass(slots=True)
class Activity:
    requests: int = 0
    games_started: int = 0
    games_ended: Counter[Status] = field(default_factory=Counter)


def note_started(connection: Connection, games: int) -> None:
    if activity := connection.info.get(KEY):
        activity.games_started += games


def note_ended(connection: Connection, statuses: Iterable[Status]) -> None:
    """Count ended games. Pass a generator, so that this costs nothing while metrics are off."""
    if activity := connection.info.get(KEY):
        activity.games_ended.update(statuses)
