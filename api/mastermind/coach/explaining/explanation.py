"""Explaining a history."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from mastermind.coach.counting.census import Census
from mastermind.coach.counting.sieve import distinct
from mastermind.coach.explaining.answers import Explanation, Step
from mastermind.coach.explaining.marks import Facts, Marks
from mastermind.coach.explaining.plans import Solution, plain_arguments
from mastermind.coach.explaining.proofs import Argument, turns_of
from mastermind.coach.explaining.rules import Inference
from mastermind.coach.explaining.wording import Wording
from mastermind.coach.positions.unlisted import UnlistedPosition
from mastermind.coach.scoring.replies import letter_counts
from mastermind.coach.spelling import plain_history
from mastermind.domain.history import History
from mastermind.domain.scoring import Turn

# In a long history, only this many turns are used, and any later ones that rule a pattern out.
FIRST_READ, FIRST_READ_UNLISTED = 30, 300


def explain(history: History) -> Explanation:
    """Explain a history. Raises ContradictoryFeedback if it finds that no pattern fits."""
    marks, plain, played = Marks(history.rules.board), plain_history(history), len(history.turns)
    census = Census(plain.rules.board, plain.turns)
    win = next((turn for turn in history.turns if turn.solves), None)
    before_win = win.turn - 1 if win else played

    certain = _certain(marks, census, before_win)
    turns = tuple(map(marks.of_turn, _turns_to_read(history.turns[:before_win], census)))
    if certain is not None and census.count(before_win) == 1:
        arguments = Solution(marks, turns, certain).arguments()
    else:
        arguments = plain_arguments(marks, turns, certain)

    wording, notes, steps = Wording(marks), marks.first_notes, []
    for group in _by_step(arguments):
        text, notes = wording.step(group, notes)
        numbers = tuple(turn.turn for turn in turns_of(group))
        steps.append(Step(numbers, text, *_as_shown(marks, notes)))
    if win:
        certain = marks.facts_of(win.guess)
        if certain & marks.places & ~notes:
            text = wording.win(win.guess, is_first_step=not steps)
            steps.append(Step((win.turn,), text, *_as_shown(marks, certain)))

    is_listed = played >= census.listed_from
    remaining = census.remaining(played) if is_listed else UnlistedPosition(plain, census).remaining
    places, counts = _as_shown(marks, notes if certain is None else certain)
    solution = "".join(places) if sum(map(len, places)) == marks.length else None
    exact = certain is not None or not played
    return Explanation(tuple(steps), remaining, solution, places, counts, exact)


def _certain(marks: Marks, census: Census, after: int) -> Facts | None:
    """Return the facts that are true of all the patterns that fit, if those can be listed."""
    if after < census.listed_from:
        return None
    seen, always = 0, marks.every
    for block in census.fits(after):
        if not block.size:
            continue
        letters_at = np.bitwise_or.reduce(np.uint16(1) << block, axis=1).tolist()
        counts = letter_counts(block, np.arange(len(marks.letters)))
        for number, letter in enumerate(marks.letters):
            first, least, most = marks.copy(letter, 1), counts[number].min(), counts[number].max()
            seen |= first * (2 ** int(most) - 1)
            always &= ~marks.copies_of[letter] | first * (2 ** int(least) - 1)
            for position, letters in enumerate(letters_at):
                seen |= marks.place(letter, position) * (letters >> number & 1)
                always &= ~(marks.place(letter, position) * (letters != 1 << number))
    return always | marks.denied(marks.every ^ seen)


def _turns_to_read(turns: Sequence[Turn], census: Census) -> list[Turn]:
    different, after = distinct(turns), census.listed_from
    read = different[: FIRST_READ_UNLISTED if after else FIRST_READ]
    after = max(after, read[-1].turn if read else 0)
    while after < len(turns) and (count := census.count(after)) > census.count(len(turns)):
        after = bisect_left(range(len(turns)), True, after, key=lambda n: census.count(n) < count)
        read.append(turns[after - 1])
    return read


def _by_step(arguments: Sequence[Argument]) -> Iterator[list[Argument]]:
    """Group the arguments. A step goes on for as long as it needs no other turns."""
    step: list[Argument] = []
    for argument in arguments:
        turns = turns_of(step)
        goes_on = argument.turns == turns and all(type(e) is Inference for e in [*step, argument])
        if turns and argument.turns and not goes_on:
            yield step
            step = []
        step.append(argument)
    if step:
        yield step


def _as_shown(marks: Marks, notes: Facts) -> tuple[tuple[str, ...], dict[str, tuple[int, int]]]:
    """Return `places` and `counts`. The counts are tightened by the places and the length."""
    places, bounds = marks.letters_by_position(notes), {}
    for letter in marks.letters:
        least, most = marks.least_and_most(notes, letter)
        bounds[letter] = max(least, places.count(letter)), min(most, "".join(places).count(letter))
    room = marks.length - sum(least for least, _ in bounds.values())
    return places, {
        letter: (least, min(most, max(least + room, 1))) for letter, (least, most) in bounds.items()
    }
