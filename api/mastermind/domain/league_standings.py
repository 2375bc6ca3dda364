"""A league's table: its periods, what each viewer may see of it, and the ranks."""

from calendar import monthrange
from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple, Self

from mastermind.domain.league import League, Member, Membership
from mastermind.domain.league_days import MemberDay, Totals, first_open_day
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def read_period(typed: str) -> Period:
    try:
        return Period(typed.strip().lower())
    except ValueError:
        raise InvalidRequest(
            f"The period must be day, week, month or all, not {quote(typed)}."
        ) from None


class Calendar(NamedTuple):
    """The days that a table is calculated from, as ordinals."""

    first_day: int
    last_day: int
    first_open_day: int  # results before this day are final and public
    today: int

    @classmethod
    def of(cls, league: League, period: Period, within: date | None, now: float) -> Self:
        today = league.day_at(now)
        day = within or today
        first = last = day.toordinal()
        if period is Period.WEEK:
            first -= day.weekday()
            last = min(first + 6, date.max.toordinal())
        elif period is Period.MONTH:
            first -= day.day - 1
            last = first + monthrange(day.year, day.month)[1] - 1
        elif period is Period.ALL:
            first, last = league.day_at(league.created_at).toordinal(), today.toordinal()
        return cls(first, last, first_open_day(now, league.time_zone), today.toordinal())

    @property
    def open_days(self) -> range:
        return range(self.first_open_day, self.today + 1)

    @property
    def checkpoints(self) -> tuple[int, int, int]:
        """The three days whose running totals a table needs.

        They are the last day before the period, the last day in it, and the last day so far. Only
        days whose results are final are considered.
        """
        final = self.first_open_day - 1
        return min(self.first_day - 1, final), min(self.last_day, final), final


class DayState(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    DONE = "done"


class OpenDay(NamedTuple):
    """A member's game on a day whose results are not final yet."""

    day: MemberDay
    is_over: bool  # also if the game was deleted before its end


class Record(NamedTuple):
    """The data of one member that a table is calculated from."""

    member: Member
    checkpoints: tuple[MemberDay | None, ...]  # for each checkpoint, the last day played by then
    open_days: Mapping[int, OpenDay]

    def is_done_with(self, day: int) -> bool:
        return day in self.open_days and self.open_days[day].is_over

    def state_on(self, day: int) -> DayState:
        if day not in self.open_days:
            return DayState.WAITING
        return DayState.DONE if self.is_done_with(day) else DayState.PLAYING


class Standing(NamedTuple):
    rank: int
    player: str
    points: int
    played: int
    solved: int
    mean_turns: float | None
    streak_days: int
    today: DayState
    left: bool


def sealed_days(calendar: Calendar, viewer: Record | None) -> list[int]:
    """Return the days whose results are hidden, because the viewer could still play that day."""
    return [day for day in calendar.open_days if not (viewer and viewer.is_done_with(day))]


def totals_of(record: Record, calendar: Calendar, sealed: list[int]) -> Totals:
    before, within, _ = record.checkpoints
    totals = within.totals if within else Totals()
    if before:
        totals = totals.minus(before.totals)
    for day, (result, is_over) in record.open_days.items():
        if is_over and day not in sealed and calendar.first_day <= day <= calendar.last_day:
            totals = totals.plus(result)
    return totals


def streak_of(record: Record, calendar: Calendar, sealed: list[int]) -> int:
    """Return the present streak. A sealed or unfinished game does not extend or break it."""
    last_final = record.checkpoints[-1]
    streak = last_final.streak_on(calendar.first_open_day - 1) if last_final else 0
    for day in calendar.open_days:
        if record.is_done_with(day) and day not in sealed:
            streak = streak + 1 if record.open_days[day].day.points else 0
        elif day not in record.open_days and day < calendar.today:
            streak = 0
    return streak


def rank(
    league: League, calendar: Calendar, records: Iterable[Record], sealed: list[int]
) -> list[Standing]:
    """Rank by points. Members with equal points share a rank, in the order of `records`."""
    counted = [(totals_of(record, calendar, sealed), record) for record in records]
    standings: list[Standing] = []
    ranks: dict[int, int] = {}
    for (points, played, solved), record in sorted(counted, key=lambda pair: -pair[0].points):
        turns = solved * (league.max_guesses + 1) - points
        standing = Standing(
            rank=ranks.setdefault(points, len(standings) + 1),
            player=record.member.player,
            points=points,
            played=played,
            solved=solved,
            mean_turns=turns / solved if solved else None,
            streak_days=streak_of(record, calendar, sealed),
            today=record.state_on(calendar.today),
            left=record.member.state is Membership.LEFT,
        )
        standings.append(standing)
    return standings
