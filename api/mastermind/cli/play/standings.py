"""How a match stands, and what has changed in it, as lines of text."""

from collections.abc import Iterator
from datetime import datetime

from mastermind.cli.client.replies import ServedMatch, ServedStanding
from mastermind.cli.client.tables import table_lines
from mastermind.domain.match_progress import EndReason
from mastermind.domain.match_standings import EntrantState
from mastermind.domain.wording import plural

MOST_RACERS_FOLLOWED = 12  # with more, the news of each would bury the game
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


def standings_lines(match: ServedMatch) -> Iterator[str]:
    yield "Final standings:" if match.has_ended else "Standings so far:"
    yield from table_lines([HEADINGS, *map(row, match.standings)])
    if match.end_reason:
        yield f"The match ended because {cause(match.end_reason, match)}."
    if match.winners:
        yield f"{'Winner' if len(match.winners) == 1 else 'Winners'}: {', '.join(match.winners)}"


def row(standing: ServedStanding) -> list[str]:
    never_played = standing.state is EntrantState.CUT_OFF and not standing.rounds_ended
    return [
        *("-" if never_played else f"{n:,}" for n in (standing.rank, standing.score)),
        *(f"{n:,}" for n in (standing.solved, standing.rounds_ended, standing.turns)),
        f"{standing.duration_seconds:,.1f}",
        state_in_words(standing),
        standing.player,
    ]


def state_in_words(standing: ServedStanding) -> str:
    return "removed" if standing.removed else standing.state.replace("_", " ")


def racers_lines(match: ServedMatch) -> Iterator[str]:
    if len(match.standings) <= MOST_RACERS_FOLLOWED:
        racers = ", ".join(f"{one.player} ({state_in_words(one)})" for one in match.standings)
        yield f"Seated, {len(match.standings)} of {match.seats}: {racers}"


def cause(reason: EndReason, match: ServedMatch) -> str:
    return {
        EndReason.FINISHED: "everyone finished or withdrew",
        EndReason.OWNER: "its owner stopped it",
        EndReason.TIME_LIMIT: "its time ran out",
        EndReason.IDLE: f"nobody moved for {plural(match.idle_limit_seconds or 0, 'second')}",
    }[reason]


class News:
    """Follows a match from one look to the next. It needs no clock to agree with the service's."""

    def __init__(self, match: ServedMatch) -> None:
        self._states = match.states
        self._ends_at: datetime | None = None  # as last seen while the idle limit counted
        self._last_call_at: float | None = None

    def catch_up(self, match: ServedMatch) -> None:
        self._states = match.states

    def of_racers(self, match: ServedMatch) -> Iterator[str]:
        before, now = self._states, match.states
        self.catch_up(match)
        if match.has_ended or len(now) > MOST_RACERS_FOLLOWED:
            return
        for player in sorted(before.keys() - now.keys()):
            yield f"{player} has left."
        for player, state in now.items():
            if state != before.get(player):
                yield f"{player} {CHANGES[state]}."

    def of_idle_limit(self, match: ServedMatch, now: float) -> Iterator[str]:
        """Warn a player who is thinking: when the limit starts to count, and before it runs out."""
        limit = match.idle_limit_seconds
        if limit is None or not match.idle_limit_counts:
            self._ends_at = None
            return
        if self._ends_at is None:
            yield f"The match now ends if nobody moves for {plural(limit, 'second')}. {STILL_HERE}"
        notice = min(LAST_CALL_SECONDS, limit // 2)
        if match.ends_at != self._ends_at:
            self._ends_at, self._last_call_at = match.ends_at, now + limit - notice
        elif self._last_call_at is not None and now >= self._last_call_at:
            self._last_call_at = None
            yield f"The match ends in about {plural(notice, 'second')}. {STILL_HERE}"
