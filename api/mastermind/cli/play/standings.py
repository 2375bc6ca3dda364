"""How a match stands, and what has changed in it, as lines of text."""

from collections.abc import Iterator
from datetime import datetime

from mastermind.cli.client.tables import table_lines
from mastermind.domain.match_progress import EndReason
from mastermind.domain.match_standings import EntrantState
from mastermind.domain.wording import plural
from mastermind.web.schemas.matches import Match, MatchStanding

MOST_RACERS_FOLLOWED = 12  # with more, their news would scroll the game out of view
LAST_CALL_SECONDS = 20
STILL_HERE = "Press Enter for more time."
HEADINGS = ["rank", "score", "solved", "rounds", "turns", "seconds", "state", "player"]
CHANGES = {
    EntrantState.WAITING: "has joined",
    EntrantState.PLAYING: "is playing",
    EntrantState.FINISHED: "has finished",
    EntrantState.WITHDREW: "withdrew",
    EntrantState.CUT_OFF: "was cut off",
}


def standings_lines(match: Match) -> Iterator[str]:
    yield "Final standings:" if match.ended_at else "Standings so far:"
    yield from table_lines([HEADINGS, *map(row, match.standings)])
    if match.end_reason:
        yield f"The match ended because {cause(match.end_reason, match)}."
    if match.winners:
        yield f"{'Winner' if len(match.winners) == 1 else 'Winners'}: {', '.join(match.winners)}"
    if sum(line.wins for line in match.series) > len(match.winners):  # earlier matches had winners
        leaders = match.series[:MOST_RACERS_FOLLOWED]
        yield f"Wins in the series: {', '.join(f'{line.player} {line.wins}' for line in leaders)}"


def is_full(match: Match) -> bool:
    return len(match.standings) >= match.seats


def states(match: Match) -> dict[str, EntrantState]:
    return {standing.player: standing.state for standing in match.standings}


def duration(seconds: int) -> str:
    """Say a length of time in the largest unit that gives at least 2, rounded down."""
    for unit, length in ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return plural(seconds // length, unit)
    return plural(seconds, "second")


def row(standing: MatchStanding) -> list[str]:
    never_played = standing.state is EntrantState.CUT_OFF and not standing.rounds_ended
    return [
        *("-" if never_played else f"{n:,}" for n in (standing.rank, standing.score)),
        *(f"{n:,}" for n in (standing.solved, standing.rounds_ended, standing.turns)),
        f"{standing.duration_seconds:,.1f}",
        state_in_words(standing),
        standing.player,
    ]


def state_in_words(standing: MatchStanding) -> str:
    return "removed" if standing.removed else standing.state.replace("_", " ")


def racers_lines(match: Match) -> Iterator[str]:
    if len(match.standings) <= MOST_RACERS_FOLLOWED:
        racers = ", ".join(f"{one.player} ({state_in_words(one)})" for one in match.standings)
        yield f"Seated, {len(match.standings)} of {match.seats}: {racers}"


def cause(reason: EndReason, match: Match) -> str:
    return {
        EndReason.FINISHED: "everyone finished or withdrew",
        EndReason.OWNER: "its owner stopped it",
        EndReason.TIME_LIMIT: "its time ran out",
        EndReason.IDLE: f"nobody moved for {duration(match.idle_limit_seconds or 0)}",
    }[reason]


class News:
    """Says what changed between two reads of a match. It never relies on the service's clock."""

    def __init__(self, match: Match) -> None:
        self._states = states(match)
        self._ends_at: datetime | None = None  # as last seen while the idle limit ran
        self._last_call_at: float | None = None

    def catch_up(self, match: Match) -> None:
        self._states = states(match)

    def of_racers(self, match: Match) -> Iterator[str]:
        before, now = self._states, states(match)
        self.catch_up(match)
        if match.ended_at or len(now) > MOST_RACERS_FOLLOWED:
            return
        for player in sorted(before.keys() - now.keys()):
            yield f"{player} has left."
        for player, state in now.items():
            if state != before.get(player):
                yield f"{player} {CHANGES[state]}."

    def of_idle_limit(self, match: Match, now: float) -> Iterator[str]:
        """Warn a player who is thinking: when the limit starts to run, and before it runs out."""
        limit = match.idle_limit_seconds
        if limit is None or not match.idle_limit_running:
            self._ends_at = None
            return
        if self._ends_at is None:
            yield f"The match now ends if nobody moves for {duration(limit)}. {STILL_HERE}"
        notice = min(LAST_CALL_SECONDS, limit // 2)
        if match.ends_at != self._ends_at:
            self._ends_at, self._last_call_at = match.ends_at, now + limit - notice
        elif self._last_call_at is not None and now >= self._last_call_at:
            self._last_call_at = None
            yield f"The match ends in about {plural(notice, 'second')}. {STILL_HERE}"
