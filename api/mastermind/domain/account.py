"""A player, who is known by a secret key.

In the API, `player` is a name in a contest. So the code calls the holder of a key an account.
"""

import re
from typing import NamedTuple

from mastermind.domain.keys import is_key_for
from mastermind.domain.refusals import InvalidRequest, Refusal

PLAYER_KEY_HEADER = "Player-Key"
SHORTEST_PLAYER_KEY = 22
LONGEST_PLAYER_KEY = 255
PLAYER_KEY = re.compile(f"[!-~]{{{SHORTEST_PLAYER_KEY},{LONGEST_PLAYER_KEY}}}")


class Account(NamedTuple):
    number: int
    name: str | None
    time_zone: str


class SentKeys(NamedTuple):
    """The keys that came with a request."""

    bearer: str | None = None  # an owner's or an entrant's, from `Authorization`
    player: str | None = None


class Caller(NamedTuple):
    """Who made a request: the holder of an owner's or entrant's key, a player, both or neither."""

    key: str | None = None
    account: Account | None = None

    @property
    def account_number(self) -> int | None:
        return self.account.number if self.account else None

    def holds(self, key_hash: str, account_number: int | None) -> bool:
        """Whether the caller may act as the owner or entrant that has this key and this account.

        If the caller sent an owner's or an entrant's key, their player key is ignored.
        """
        if self.key is None and self.account:
            return self.account.number == account_number
        return is_key_for(key_hash, self.key)

    def name(self, sent: str | None) -> str | None:
        """Return the name to play under: the one in the request, or else the player's own."""
        return sent or (self.account.name if self.account else None)


class AccountUnsettled(Refusal):
    """The merging or erasing of an account has begun, but some of its rows are not done yet.

    No client sees this. The service completes that work, and then tries the request again.
    """

    code = "account_unsettled"
    sentence = "The player is being merged or erased."

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def read_player_key(typed: object, field: str = "player_key") -> str:
    """Check a player key. The refusal does not quote it, since it may be most of a real key."""
    if isinstance(typed, str) and PLAYER_KEY.fullmatch(key := typed.strip()):
        return key
    raise InvalidRequest(
        f"A player key must be {SHORTEST_PLAYER_KEY} to {LONGEST_PLAYER_KEY} visible ASCII "
        "characters that nobody can guess, such as a UUID.",
        field,
    )
