"""The names of players and leagues, which other players see."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from mastermind.domain.keys import hash_key
from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote

LONGEST_NAME = 40
DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# These are invisible, although Unicode does not class them as spaces or format characters: the
# rest of its Default_Ignorable_Code_Point property, the blank Braille cell and the null notehead.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)


def is_control(character: str) -> bool:
    """Whether it can break a line, command a terminal or reverse the text around it."""
    kind = unicodedata.category(character)
    return kind in ("Cc", "Cs", "Zl", "Zp") or character in DIRECTION_OVERRIDES


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cf", "Zs") or bool(BLANK.match(character))


def read_player(typed: object) -> str:
    return read_name(typed, "player")


def read_league_name(typed: object) -> str:
    return read_name(typed, "league")


def read_name(typed: object, whose: str) -> str:
    if not isinstance(typed, str):
        raise InvalidRequest(f"The {whose}'s name must be text, not {quote(typed)}.")
    name = typed.strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InvalidRequest(
            f"The {whose}'s name has {len(name):,} characters; it may have 1 to {LONGEST_NAME}."
        )
    if control := next(filter(is_control, name), None):
        raise InvalidRequest(
            f"The {whose}'s name has {quote(control)}; "
            "control and direction-override characters are not allowed."
        )
    if all(map(is_invisible, name)):
        raise InvalidRequest(
            f"The {whose}'s name has only invisible characters, such as U+{ord(name[0]):04X}; "
            "give one that others can see."
        )
    return name


def free_neutral_name(taken: Container[str]) -> str:
    """Return a name to replace an erased or removed one. `taken` has the name keys in use."""
    names = (f"Anonymous {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def folded(player: str) -> str:
    """Return a name without case, extra spaces or invisible marks."""
    visible = "".join(c for c in player if c.isspace() or not is_invisible(c))
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(plain.split())


def squeezed(player: str) -> str:
    """Return a name without case, invisible marks or any spaces."""
    return folded(player).replace(" ", "")


def name_key(player: str) -> str:
    """Return what two names share if they differ only by case, spacing or invisible marks.

    It is a hash, because folding can make a name 18 times as long.
    """
    return hash_key(squeezed(player))[:32]
