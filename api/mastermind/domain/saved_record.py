"""Reading the record of games that earlier releases of the page kept in the browser or a file."""

import re
from datetime import date, datetime, time
from string import digits

from mastermind.domain.days import latest_day_on_earth, zone
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.rules import Rules
from mastermind.domain.statistics import SHORT_ID_LENGTH, UNSOLVED, PlayedGame, board_key
from mastermind.domain.wording import quote

SHORT_ID = re.compile(f"[A-Za-z0-9_-]{{{SHORT_ID_LENGTH}}}")
BOARD_NAME = re.compile(
    r"(?P<count>[0-9]{1,2}) (?P<symbol>letter|digit)s?, length (?P<length>[0-9]{1,3})"
    r"(?:, (?P<repeats>no repeats|repeats only in guesses))?(?P<hard_mode>, hard mode)?"
)
EARLIEST_DAY = date(2000, 1, 1)


def read_short_id(typed: object) -> str:
    if isinstance(typed, str) and SHORT_ID.fullmatch(typed):
        return typed
    raise InvalidRequest(
        f"An id in a record must be the first {SHORT_ID_LENGTH} characters of the whole id."
    )


def read_board_name(typed: object) -> Rules:
    """Return the rules that a board's name stands for. The name does not say which letters."""
    named = BOARD_NAME.fullmatch(typed) if isinstance(typed, str) else None
    if named is None:
        raise InvalidRequest(
            f'A board in a record is named like "6 letters, length 4", not {quote(typed)}.'
        )
    count = int(named["count"])
    return Rules.read(
        number_of_letters=count,
        letters=digits[:count] if named["symbol"] == "digit" else None,
        pattern_length=named["length"],
        allow_repeats=named["repeats"] is None,
        allow_repeats_in_guesses=named["repeats"] != "no repeats",
        hard_mode=named["hard_mode"] is not None,
    )


def check_day(day: date, now: float, field: str) -> None:
    if not EARLIEST_DAY <= day <= latest_day_on_earth(now):
        raise InvalidRequest(
            f"A game in the record ended on {day}; that must be from {EARLIEST_DAY} to today.",
            field,
        )


def imported_game(
    short_id: str,
    rules: Rules,
    turns: int | None,
    day: date | None,
    challenge: str | None,
    time_zone: str,
) -> PlayedGame:
    """Return a game from a record, which has dates but no times.

    The game counts as ended at the start of its day. Without a day, it comes before all others.
    """
    return PlayedGame(
        short_id,
        board_key(rules),
        turns or UNSOLVED,
        ended_at=datetime.combine(day, time.min, zone(time_zone)).timestamp() if day else 0.0,
        day=day.toordinal() if day else None,
        contest=challenge,
        is_imported=True,
    )
