"""Random ids. Knowing an id is enough to use a game, so ids must not be guessable."""

import re
import secrets

ID = re.compile(r"[A-Za-z0-9_-]{22}")


def new_id() -> str:
    """Return over 127 random bits as URL-safe text. A leading "-" would look like a flag."""
    while (drawn := secrets.token_urlsafe(16)).startswith("-"):
        pass
    return drawn


def could_be_id(text: str) -> bool:
    return ID.fullmatch(text) is not None
