"""Ids. With no accounts, whoever holds one holds what it names, so it cannot be guessable."""

import re
import secrets

ID = re.compile(r"[A-Za-z0-9_-]{22}")


def new_id() -> str:
    """Over 127 random bits, URL-safe, and never starting with "-" as a command's flag does."""
    while (drawn := secrets.token_urlsafe(16)).startswith("-"):
        pass
    return drawn


def could_be_id(text: str) -> bool:
    return ID.fullmatch(text) is not None
