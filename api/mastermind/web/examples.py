"""The description's examples. The domain plays them, so they cannot drift from the rules."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import cache
from math import log2
from typing import Any

from pydantic import BaseModel

from mastermind.domain import challenge, game, refusals
from mastermind.domain.board import NUMBER_OF_LETTERS, Board
from mastermind.domain.refusals import Refusal
from mastermind.web import problems
from mastermind.web.body import parse
from mastermind.web.routes.health import Health
from mastermind.web.schemas.challenges import Challenge, OwnedChallenge, Results
from mastermind.web.schemas.coach import Hint, Remaining, Review, ReviewTurn
from mastermind.web.schemas.games import Game, Guess, GuessResult, History

NOW = datetime(2026, 12, 25, 9, 30, tzinfo=UTC).timestamp()
SETTINGS = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 10}
PUZZLE = game.Puzzle(Board(6, 4), 10, False, "FACE", "5be1c07a94d3f2688c0e7b1fa2d94c36")
NEW = game.Game("q3Vx8Zk1RfyT0mLwB7dHsA", PUZZLE, NOW, NOW)
PLAYED, TURN = NEW.play("AABB", NOW + 20)
RESIGNED = PLAYED.resign(NOW + 45)
CHALLENGE = challenge.Challenge("Jm4tYc9NeU2pXa6GzK0vRw", PUZZLE, NOW)

# The coach's answers to that game. A test asks the coach whether they still are.
BEFORE = Remaining(count=1296, bits=log2(1296), exact=True)
AFTER = Remaining(count=256, bits=8.0, exact=True)
HINT = Hint(guess="ACCD", optimal=True, remaining=AFTER)
REVIEWED = ReviewTurn(
    turn=1,
    guess=TURN.guess,
    consistent=True,
    contradicts_turn=None,
    remaining_before=BEFORE,
    remaining_after=AFTER,
    coach_guess="AABC",
    turns_lost=77 / 1296,
    expected_bits=2.885102174947102,
    coach_expected_bits=3.043697981955921,
)


def example_calls() -> dict[str, tuple[dict[str, Any] | None, BaseModel | None]]:
    """By operation id, a request's body and its reply."""
    scored = {name: value for name, value in TURN._asdict().items() if name != "turn"}
    position = {"number_of_letters": 6, "pattern_length": 4, "guesses": [scored]}
    joined = NEW._replace(challenge_id=CHALLENGE.id, player="Zoë")
    daily = Challenge.of(CHALLENGE._replace(day=date(2026, 12, 25)))
    scoreboard = [challenge.Standing("Zoë", 4, 73.208114), challenge.Standing("Kai", 5, 41.950372)]
    return {
        "create_game": (SETTINGS, Game.of(NEW)),
        "play_guess": ({"guess": TURN.guess}, GuessResult.of(PLAYED.outcome(TURN))),
        "get_game": (None, Game.of(PLAYED, [TURN])),
        "list_guesses": (None, History(guesses=Guess.of_turns([TURN]), status=PLAYED.status)),
        "resign_game": (None, Game.of(RESIGNED, [TURN])),
        "delete_game": (None, None),
        "get_remaining": (None, AFTER),
        "get_hint": (None, HINT),
        "get_review": (None, Review(turns=[REVIEWED])),
        "suggest_guess": (position, HINT),
        "create_challenge": (
            SETTINGS,
            OwnedChallenge.of(CHALLENGE, owner_key="Wd7hQe1sLb5ZnC3oUi8fTg"),
        ),
        "get_challenge": (None, Challenge.of(CHALLENGE)),
        "join_challenge": ({"player": joined.player}, Game.of(joined)),
        "get_results": (None, Results.of(challenge.Results(4, 1, 0, {4: 1, 5: 1}, scoreboard))),
        "delete_challenge": (None, None),
        "get_daily": (None, daily),
        "get_daily_by_date": (None, daily),
        "get_health": (None, Health(status="ok")),
    }


def refusal_of(mistake: Callable[..., object], *arguments: object, field: str = "") -> Refusal:
    try:
        mistake(*arguments)
    except Refusal as refusal:
        refusal.field = refusal.field or field
        return refusal
    raise AssertionError(f"{mistake} refused nothing")


@cache
def example_refusals() -> dict[str, Refusal]:
    """By code."""
    found = [
        refusal_of(parse, b"{guess: ABCD}"),
        refusal_of(NUMBER_OF_LETTERS.read, 16, field="number_of_letters"),
        refusal_of(NEW.play, "ABCZ", NOW),
        refusal_of(NEW.play, "ABC", NOW),
        refusal_of(Board(6, 4, allow_repeats=False).check, "AABC"),
        refusal_of(PLAYED.replay, TURN, "CCDD"),
        refusal_of(RESIGNED.play, "FACE", NOW),
        refusal_of(NEW._replace(turns=game.MAX_GUESSES.most).play, "FACE", NOW),
        refusals.ContradictoryFeedback(2),
        *(kind() for kind in problems.STATUSES if hasattr(kind, "sentence")),
    ]
    return {refusal.code: refusal for refusal in found}
