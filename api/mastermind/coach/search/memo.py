"""Remembering answers about sets of patterns, within a fixed amount of memory."""

from collections.abc import Callable
from functools import wraps
from hashlib import blake2b
from typing import Any, TypeVar

from mastermind.coach.scoring.patterns import Patterns
from mastermind.coach.search.costs import Terms

Answer = TypeVar("Answer")

MOST_REMEMBERED = 30_000  # answers, at under 1 KB each

_answers: dict[tuple[object, Terms, bytes], Any] = {}


def remembered(
    function: Callable[[Terms, Patterns], Answer],
) -> Callable[[Terms, Patterns], Answer]:
    """Remember the answers of a function that depends on its arguments alone.

    Unlike `lru_cache` this keeps only a digest of the patterns, which can take megabytes.
    """

    @wraps(function)
    def remembering(terms: Terms, patterns: Patterns) -> Answer:
        key = function, terms, blake2b(patterns.tobytes(), digest_size=16).digest()
        answer: Answer | None = _answers.get(key)
        if answer is None:
            if len(_answers) >= MOST_REMEMBERED:
                forget()
            answer = _answers[key] = function(terms, patterns)
        return answer

    return remembering


def forget() -> None:
    _answers.clear()
