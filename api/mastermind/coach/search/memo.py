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

    Unlike `lru_cache`, this keeps only a digest of the patterns and of the turns in `terms`. So
    every entry is small, and the limit on their number is also a limit on memory.
    """

    @wraps(function)
    def remembering(terms: Terms, patterns: Patterns) -> Answer:
        digest = blake2b(repr(terms.must_fit).encode() + patterns.tobytes(), digest_size=16)
        key = function, terms._replace(must_fit=None), digest.digest()
        answer: Answer | None = _answers.get(key)
        if answer is None:
            if len(_answers) >= MOST_REMEMBERED:
                forget()
            answer = _answers[key] = function(terms, patterns)
        return answer

    return remembering


def forget() -> None:
    _answers.clear()
