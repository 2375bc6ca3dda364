"""The errors that refuse a request. Each has a stable code and one sentence for the player."""

from typing import ClassVar


class Refusal(ValueError):
    code: ClassVar[str]
    sentence: ClassVar[str]  # for refusals that always read the same

    def __init__(
        self, detail: str | None = None, field: str | None = None, turn: int | None = None
    ) -> None:
        self.detail = detail or self.sentence
        self.field = field
        self.turn = turn  # the earlier turn that the refusal is about
        super().__init__(self.detail)


class InvalidRequest(Refusal):
    code = "invalid_request"


class WrongLength(Refusal):
    code = "wrong_length"


class UnknownLetter(Refusal):
    code = "unknown_letter"


class RepeatedLetter(Refusal):
    code = "repeated_letter"


class InconsistentGuess(Refusal):
    code = "inconsistent_guess"


class WrongTurn(Refusal):
    code = "wrong_turn"


class GameNotFound(Refusal):
    code = "game_not_found"
    sentence = "No game has this id; it may have been deleted."


class ChallengeNotFound(Refusal):
    code = "challenge_not_found"
    sentence = "No challenge has this id; it may have been deleted."


class MatchNotFound(Refusal):
    code = "match_not_found"
    sentence = "No match has this id; it may have been deleted."


class NotEntrant(Refusal):
    code = "not_entrant"
    sentence = "This call is for the match's entrants; send Authorization: Bearer ENTRANT_KEY."


class EntrantNotFound(Refusal):
    code = "entrant_not_found"
    sentence = "Nobody in this match has that name; the standings list its entrants."


class WaitingForRival(Refusal):
    code = "waiting_for_rival"
    sentence = "Your rival has not set a pattern yet; take the round once both have joined."


class MatchFull(Refusal):
    code = "match_full"
    sentence = "Every seat in this match is taken; you can still watch it."


class NameTaken(Refusal):
    code = "name_taken"


class NoRoundsLeft(Refusal):
    code = "no_rounds_left"
    sentence = "You have played every round of this match."


class WrongRound(Refusal):
    code = "wrong_round"


class MatchNotStarted(Refusal):
    code = "match_not_started"
    sentence = "The match has not started; take your round once its owner has started it."


class MatchOver(Refusal):
    code = "match_over"
    sentence = "The match has ended."


class MatchInProgress(Refusal):
    code = "match_in_progress"


class PartOfMatch(Refusal):
    code = "part_of_match"
    sentence = "This game is a round of a match, and can be deleted only with the match."


class LeagueNotFound(Refusal):
    code = "league_not_found"
    sentence = "No league has this id; it may have been deleted."


class LeagueFull(Refusal):
    code = "league_full"
    sentence = "This league has as many members as it can have; you can still read its table."


class RemovedFromLeague(Refusal):
    code = "removed_from_league"
    sentence = "The league's owner has removed you; you can still read its table."


class UnknownPlayer(Refusal):
    code = "unknown_player"
    sentence = "No player has this key; it may have been replaced or erased. See POST /players."


class KeyTaken(Refusal):
    code = "key_taken"
    sentence = "Another player has this key; choose a new one, or merge the two players."


class AlreadyPlayed(Refusal):
    code = "already_played"
    sentence = "You have had your one game here, and it has since been deleted."


class TooManyStreams(Refusal):
    code = "too_many_streams"
    sentence = "This address has as many streams open as it may; close one, or poll instead."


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

    def __init__(
        self, turn: int, suspects: tuple[int, ...] | None = None, detail: str | None = None
    ) -> None:
        """A turn is in `suspects` if a mistake in its reply alone could explain the conflict."""
        self.suspects = suspects
        super().__init__(
            detail
            or f"No pattern fits the replies up to turn {turn}; check them, and mind that correct "
            "letters include those in the correct place.",
            f"guesses.{turn - 1}",
            turn,
        )

    def __reduce__(self) -> tuple[type[Refusal], tuple[object, ...]]:
        # The coach raises this in another process, so it has to survive pickling.
        return type(self), (self.turn, self.suspects, self.detail)


class BoardTooLarge(Refusal):
    code = "board_too_large"
    sentence = "This board has too many patterns; use fewer letters or a shorter pattern."


class NoSuchPuzzle(Refusal):
    code = "no_such_puzzle"
    sentence = "This board has no puzzle of that difficulty; use a larger board."


class Unavailable(Refusal):
    code = "unavailable"
    sentence = "The service is overloaded; try again in a moment."


class Overloaded(Unavailable):
    """A queue is full. The service holds this response back, to slow down those who fill it."""
