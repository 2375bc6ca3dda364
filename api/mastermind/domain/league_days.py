"""A member's days in a league, and what they add up to.

Each day also holds the totals of the days before it. So the totals of any period are the difference
between two days, and a table costs the same however old the league is.

A day is given by its ordinal, as from `date.toordinal`, in the league's time zone.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from mastermind.domain.days import day_at
from mastermind.domain.game import GameState, Status

GRACE_SECONDS = 3600


def first_open_day(now: float, time_zone: str) -> int:
    """Return the earliest day whose games still count: today, or yesterday until 1 a.m."""
    return day_at(now - GRACE_SECONDS, time_zone).toordinal()


class Totals(NamedTuple):
    points: int = 0
    played: int = 0
    solved: int = 0

    def plus(self, day: "MemberDay") -> "Totals":
        return Totals(self.points + day.points, self.played + 1, self.solved + (day.points > 0))

    def minus(self, other: "Totals") -> "Totals":
        return Totals(
            self.points - other.points, self.played - other.played, self.solved - other.solved
        )


class MemberDay(NamedTuple):
    """A day on which a member took the game. It is kept if that game is deleted."""

    day: int
    game_id: str
    ended_at: float | None = None  # None unless the game ended in time to count
    points: int = 0  # above 0 if, and only if, it was solved in time
    earlier: Totals = Totals()
    earlier_streak: int = 0  # the solved days in a row that end on the day before

    @property
    def totals(self) -> Totals:
        """The totals up to and including this day."""
        return self.earlier.plus(self)

    def streak_on(self, day: int) -> int:
        """Return the streak up to `day`, if this is the member's latest day by then."""
        return self.earlier_streak + 1 if self.points and day == self.day else 0

    def after_end_of(self, game: GameState, time_zone: str) -> Self:
        """Record the end of a game, if it is of this day and not too late to count.

        A merged player can have two games on one day. The one that ends first counts.
        """
        if game.own_day is None or game.own_day.toordinal() != self.day:
            return self
        if self.ended_at is not None or self.day < first_open_day(game.changed_at, time_zone):
            return self
        assert game.guesses_left is not None
        points = game.guesses_left + 1 if game.status is Status.SOLVED else 0
        return self._replace(game_id=game.id, ended_at=game.changed_at, points=points)


def recounted(days: Iterable[MemberDay]) -> list[MemberDay]:
    """Sort a member's days, and carry the totals forward from the first, which is not changed."""
    counted: list[MemberDay] = []
    for day in sorted(days):
        if counted:
            last = counted[-1]
            day = day._replace(earlier=last.totals, earlier_streak=last.streak_on(day.day - 1))
        counted.append(day)
    return counted


def merged(days: Sequence[MemberDay]) -> list[MemberDay]:
    """Combine two members' days. Where both played on a day, the game that ended first counts."""
    first_ended: dict[int, MemberDay] = {}
    for day in sorted(days, key=lambda day: (day.ended_at is None, day.ended_at or 0)):
        first_ended.setdefault(day.day, day)
    return recounted(first_ended.values())
