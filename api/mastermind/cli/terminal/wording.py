"""The rules and the coach's answers, as lines of text."""

from collections.abc import Iterator
from math import ceil

from mastermind.coach.answers import Hint, Remaining, Review, ReviewTurn
from mastermind.coach.explaining.answers import Explanation
from mastermind.domain.board import ALPHABET, Board
from mastermind.domain.rules import Rules
from mastermind.domain.wording import plural


def rules_lines(rules: Rules) -> Iterator[str]:
    """Tell a player the rules of a game that someone else has set up."""
    board = rules.board
    yield f"Number of different letters: {board.number_of_letters}"
    yield f"Pattern length: {board.pattern_length}"
    if not ALPHABET.startswith(board.letters):
        yield f"Letters: {board.letters}"
    if board.repeats_only_in_guesses:
        yield "Repeats: only in guesses"
    elif not board.allow_repeats:
        yield "Repeats: not allowed"
    if rules.hard_mode:
        yield "Hard mode: each guess must fit all earlier replies"
    if rules.max_guesses:
        yield f"Guesses: {rules.max_guesses}"


def board_in_words(board: Board) -> str:
    repeats = "" if board.allow_repeats else ", each at most once"
    if board.repeats_only_in_guesses:
        repeats += " (but a guess may repeat them)"
    return f"{plural(board.pattern_length, 'letter')} from {board.letters}{repeats}"


def count_as_text(remaining: Remaining) -> str:
    """Say how many patterns remain. An estimate and a bound are worded as on the page."""
    if remaining.count is not None:
        return f"{remaining.count:,}"
    if remaining.probably_few:
        return "probably few"
    is_only_a_bound = not remaining.exact and remaining.estimated_bits >= remaining.bits
    bits = remaining.estimated_bits
    amount = f"{ceil(2**bits):,}" if bits < 20 else f"{2**bits:.1e}".replace("e+0", "e+")
    return f"{'at most' if is_only_a_bound else 'about'} {amount.replace('e+', ' x 10^')}"


def remaining_line(remaining: Remaining) -> str:
    return f"patterns that fit: {count_as_text(remaining)}"


def hint_lines(hint: Hint) -> Iterator[str]:
    proven = ", optimal" if hint.optimal else ""
    yield f"hint: {hint.guess}{proven} ({remaining_line(hint.remaining)})"
    yield hint.reason


def step_texts(explanation: Explanation) -> Iterator[str]:
    """Yield each step, and say what "right" means before the first that has the word."""
    meaning = '("Right" means in place or elsewhere.) '
    for step in explanation.steps:
        if "right" in step.text:
            yield meaning + step.text
            meaning = ""
        else:
            yield step.text


def explanation_lines(explanation: Explanation) -> Iterator[str]:
    steps, places = explanation.steps, explanation.places
    yield from (f"- {text}" for text in step_texts(explanation))
    shown = steps[-1].places if steps else ("".join(explanation.counts),) * len(places)
    if explanation.solution:
        if not steps or shown != places:
            yield f"Only {explanation.solution} fits."
        return
    if steps:
        yield f"Still possible in each position: {by_position(shown)}"
    if shown != places:
        yield f"Trying every case, which is not shown, leaves only: {by_position(places)}"
    elif explanation.exact:
        yield "Nothing more is certain yet." if steps else "Nothing is certain yet."
    elif not steps:
        yield "Nothing follows plainly yet."


def by_position(places: tuple[str, ...]) -> str:
    return " ".join(f"[{letters}]" for letters in places)


def review_lines(review: Review) -> Iterator[str]:
    if review.turns:
        yield "Review:"
    for turn in review.turns:
        yield f"{turn.turn:>3}. {turn.guess}  {'; '.join(review_notes(turn))}"
        yield f"     {turn.reason}"


def review_notes(turn: ReviewTurn) -> Iterator[str]:
    yield f"left {count_as_text(turn.remaining_after)} of {count_as_text(turn.remaining_before)}"
    optimal = turn.turns_lost == 0 and not turn.chance_lost
    if turn.chance_lost:
        yield f"gave away {turn.chance_lost:.2%} of the chance to win"
    if optimal:
        yield "optimal"
    elif turn.turns_lost:
        yield f"cost {turn.turns_lost:.3f} turns on average"
    elif turn.expected_bits is not None and turn.coach_expected_bits is not None:
        yield (
            f"worth {'about ' if turn.estimated else ''}{turn.expected_bits:.2f} bits "
            f"to the coach's {turn.coach_expected_bits:.2f}"
        )
    if not optimal and turn.coach_guess not in (None, turn.guess):
        yield f"the coach plays {turn.coach_guess}"
    if turn.contradicts_turn:
        yield f"ruled out by turn {turn.contradicts_turn}"
