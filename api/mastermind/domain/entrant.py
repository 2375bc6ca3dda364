"""One seat in a match: who has it, and what they have scored."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple, Self

from mastermind.domain.game import GameState, Status
from mastermind.domain.names import name_key

MICROSECONDS = 1_000_000


class Role(StrEnum):
    """Whose key a call was made with."""

    ENTRANT = "entrant"
    OWNER = "owner"


class Totals(NamedTuple):
    """What an entrant's ended rounds add up to. They are whole numbers, so sums are exact."""

    rounds_ended: int = 0
    turns: int = 0
    solved: int = 0
    solved_turns: int = 0
    solved_microseconds: int = 0

    @classmethod
    def of_round(cls, game: GameState) -> Self:
        if game.status is not Status.SOLVED:
            return cls(rounds_ended=1, turns=game.turns)
        took = round((game.changed_at - game.created_at) * MICROSECONDS)
        return cls(1, game.turns, solved=1, solved_turns=game.turns, solved_microseconds=took)


class Entrant(NamedTuple):
    seat: int  # counted from 1; whoever joins gets the lowest that is free
    player: str
    name_key: str
    key_hash: str
    pattern: str | None = None  # in a duel, the one that they set for their rival
    rounds_taken: int = 0
    withdrawn_by: Role | None = None  # who withdrew this entrant before they had finished
    is_removed: bool = False  # whether the owner removed them, during their play or after it
    totals: Totals = Totals()
    account: int | None = None  # the player who has this seat, if it has one

    @classmethod
    def new(
        cls,
        seat: int,
        player: str,
        key_hash: str,
        pattern: str | None = None,
        account: int | None = None,
    ) -> Self:
        return cls(seat, player, name_key(player), key_hash, pattern, account=account)

    def renamed(self, player: str) -> Self:
        return self._replace(player=player, name_key=name_key(player))

    def erased(self, neutral_name: str) -> Self:
        """Return this seat after its player is erased: renamed, and with no key that works."""
        return self.renamed(neutral_name)._replace(key_hash="", account=None)

    @property
    def is_erased(self) -> bool:
        return not self.key_hash

    @property
    def is_playing(self) -> bool:
        """Whether their latest round is still in progress."""
        return self.rounds_taken > self.totals.rounds_ended

    def is_done(self, rounds: int) -> bool:
        """Whether a match of this many rounds no longer waits for them."""
        return self.withdrawn_by is not None or self.totals.rounds_ended == rounds


def entrant_called(player: str, seated: Collection[Entrant]) -> Entrant | None:
    """Find an entrant by name, however it is spaced or capitalised.

    A stored match can hold both "Ann Lee" and "AnnLee". Each is then found only by its exact name.
    """
    key = name_key(player)
    alike = [entrant for entrant in seated if entrant.name_key == key]
    return next((one for one in alike if len(alike) == 1 or one.player == player), None)
