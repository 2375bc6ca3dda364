"""Stored strategies: guesses that take too long to work out on request.

`make strategies` rebuilds the files in strategies/. Their format is in docs/coach-methods.md.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mastermind.coach.scoring.patterns import Patterns, decode, encode
from mastermind.coach.search.canonical import canonical_form
from mastermind.coach.search.costs import LOSS, Plan, Terms, patterns_lost, total_guesses
from mastermind.domain.board import Board

FOLDER = Path(__file__).with_name("strategies")
PROVEN, UNPROVEN = "proven", "unproven"


class Book(NamedTuple):
    proven: bool
    plans: dict[int, dict[int, str]]  # by the size of a set, and then by its fingerprint


NO_BOOK = Book(False, {})


def look_up(terms: Terms, patterns: Patterns) -> Plan | None:
    """Return the plan for this many guesses left or, failing that, the plan for no limit."""
    board = terms.board
    of_this_size = _book_for(terms).plans.get(patterns.shape[1])
    if not of_this_size:
        return None
    form = canonical_form(board, patterns)
    if form.fingerprint not in of_this_size:
        return None
    plans = [_parse_plan(text) for text in of_this_size[form.fingerprint].split()]
    plan = next((plan for plan in plans if plan.guesses_needed == terms.guesses_left), plans[0])
    return plan._replace(guess=decode(form.from_canonical(encode(board, [plan.guess])[:, 0])))


def is_proven(terms: Terms) -> bool:
    """Whether the plans stored for these terms are known to be the best."""
    return _book_for(terms).proven


def file_for(board: Board, fitting_only: bool) -> Path:
    name = f"{board.number_of_letters}x{board.pattern_length}"
    name += "" if board.allow_repeats else "-no-repeats"
    name += "-but-in-guesses" if board.repeats_only_in_guesses else ""
    name += "-hard" if fitting_only else ""
    return FOLDER / f"{name}.txt"


def as_text(board: Board, proven: bool, entries: Iterable[tuple[Patterns, list[Plan]]]) -> str:
    """Write out a book. Each entry is a set and its plans, with the plan for no limit first."""
    lines = {}
    for patterns, plans in entries:
        form = canonical_form(board, patterns)
        guesses = encode(board, [plan.guess for plan in plans]).T
        renamed = (
            plan._replace(guess=decode(form.to_canonical(guess)))
            for plan, guess in zip(plans, guesses, strict=True)
        )
        lines[patterns.shape[1], form.fingerprint] = " ".join(map(_format_plan, renamed))
    rows = (f"{size} {name:x} {lines[size, name]}" for size, name in sorted(lines, reverse=True))
    return "\n".join([PROVEN if proven else UNPROVEN, *rows]) + "\n"


def _format_plan(plan: Plan) -> str:
    figures = plan.guesses_needed, total_guesses(plan.cost), patterns_lost(plan.cost)
    return "/".join([plan.guess, *map(str, figures)])


def _parse_plan(text: str) -> Plan:
    guess, needed, total, lost = text.split("/")
    return Plan(guess, int(needed), int(lost) * LOSS + int(total))


def _book_for(terms: Terms) -> Book:
    """There are no stored strategies for hard mode with repeats only in guesses."""
    return _book(terms.board, terms.fitting_only) if terms.must_fit is None else NO_BOOK


@cache  # needs no size limit: there are only a few thousand boards, and most have no book
def _book(board: Board, fitting_only: bool) -> Book:
    file = file_for(board, fitting_only)
    if not file.exists():
        return NO_BOOK
    heading, *lines = file.read_text(encoding="ascii").splitlines()
    plans: dict[int, dict[int, str]] = {}
    for line in lines:
        size, fingerprint, rest = line.split(" ", 2)
        plans.setdefault(int(size), {})[int(fingerprint, 16)] = rest
    return Book(heading == PROVEN, plans)
