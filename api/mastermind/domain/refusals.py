"""The ways in which the game says no: each has a stable code and one sentence for the player."""

from typing import ClassVar

LONGEST_QUOTE = 60


class Refusal(ValueError):
    code: ClassVar[str]
    sentence: ClassVar[str]  # for refusals that always read the same

    def __init__(self, detail: str | None = None, field: str | None = None) -> None:
        self.detail = detail or self.sentence
        self.field = field
        super().__init__(self.detail)


class InvalidRequest(Refusal):
    code = "invalid_request"


class WrongLength(Refusal):
    code = "wrong_length"


class UnknownLetter(Refusal):
    code = "unknown_letter"


class RepeatedLetter(Refusal):
    code = "repeated_letter"


class GameNotFound(Refusal):
    code = "game_not_found"
    sentence = "No game has this id; it may have been deleted."


class ChallengeNotFound(Refusal):
    code = "challenge_not_found"
    sentence = "No challenge has this id; it may have been deleted."


class NotOwner(Refusal):
    code = "not_owner"
    sentence = "Only its owner can delete a challenge; send Authorization: Bearer OWNER_KEY."


class GameOver(Refusal):
    code = "game_over"


class GameInProgress(Refusal):
    code = "game_in_progress"
    sentence = "The game is still in progress; finish it or resign to see the review."


class HistoryFull(Refusal):
    code = "history_full"


class KeyReused(Refusal):
    code = "idempotency_key_reused"


class ContradictoryFeedback(Refusal):
    code = "contradictory_feedback"

    def __init__(self, turn: int) -> None:
        self.turn = turn
        super().__init__(
            f"No pattern fits the replies up to turn {turn}; check them, and mind that correct "
            "letters include those in the correct place.",
            f"guesses.{turn - 1}",
        )

    def __reduce__(self) -> tuple[type[Refusal], tuple[int]]:
        # The coach raises it in another process.
        return type(self), (self.turn,)


class Unavailable(Refusal):
    code = "unavailable"
    sentence = "The service is overloaded; try again in a moment."


def excerpt(text: str) -> str:
    """The start of someone's text, with whatever a terminal or JSON cannot show spelled out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[: LONGEST_QUOTE + 1])
    return shown if len(shown) <= LONGEST_QUOTE else shown[:LONGEST_QUOTE] + "..."


def quote(value: object) -> str:
    """An offending value as a sentence names it."""
    match value:
        case str():
            return f'"{excerpt(value)}"'
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case list() | tuple():
            return "a list"
        case dict():
            return "an object"
    return excerpt(str(value))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
