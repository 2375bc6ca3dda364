"""An example of each error."""

from collections.abc import Callable
from functools import cache

from mastermind.domain import refusals
from mastermind.domain.board import NUMBER_OF_LETTERS, Board
from mastermind.domain.refusals import Refusal
from mastermind.domain.rules import MAX_GUESSES, Rules
from mastermind.web.description.examples.games import NEW, NOW, PLAYED, RESIGNED, TURN
from mastermind.web.description.examples.matches import MATCH_MISTAKES
from mastermind.web.reading.body import parse
from mastermind.web.responses import problems


def refusal_of(mistake: Callable[..., object], *arguments: object) -> Refusal:
    try:
        mistake(*arguments)
    except Refusal as refusal:
        return refusal
    raise AssertionError(f"{mistake} refused nothing")


@cache
def example_refusals() -> dict[str, Refusal]:
    """Return an example refusal for each error code."""
    found = [
        refusal_of(parse, b"{guess: ABCD}"),
        refusal_of(NUMBER_OF_LETTERS.read, 16),
        refusal_of(NEW.play, "ABCZ", NOW),
        refusal_of(NEW.play, "ABC", NOW),
        refusal_of(Board(6, 4, allow_repeats=False).check, "AABC"),
        refusal_of(PLAYED.replay, TURN, "CCDD"),
        refusal_of(RESIGNED.play, "FACE", NOW),
        refusal_of(NEW._replace(turns=MAX_GUESSES.most).play, "FACE", NOW),
        refusal_of(PLAYED.play, "FACE", NOW, (), 1),
        refusal_of(Rules(Board(6, 4), hard_mode=True).legal_guesses([TURN]).check, "CCDD"),
        *(refusal_of(mistake) for mistake in MATCH_MISTAKES),
        refusals.ContradictoryFeedback(2, suspects=(1, 2)),
        *(kind() for kind in problems.STATUSES if hasattr(kind, "sentence")),
    ]
    return {refusal.code: refusal for refusal in found}
