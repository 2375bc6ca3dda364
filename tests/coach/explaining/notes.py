"""Notes by brute force, over patterns as text. It shares no code with the product."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

DIGITS = "0123456789"
# The three rules: repeats anywhere, nowhere, and only in guesses.
RULES = [
    {"allow_repeats": True, "allow_repeats_in_guesses": True},
    {"allow_repeats": False, "allow_repeats_in_guesses": False},
    {"allow_repeats": False, "allow_repeats_in_guesses": True},
]


@cache
def words(letters, length, repeats):
    every = product(letters, repeat=length) if repeats else permutations(letters, length)
    return frozenset(map("".join, every))


def reply(pattern, guess):
    right = sum((Counter(pattern) & Counter(guess)).values())
    return right, sum(a == b for a, b in zip(pattern, guess, strict=True))


class Table:
    """A position or a puzzle, laid out: every pattern, and those that fit each turn."""

    def __init__(self, game):
        self.letters, self.length = game.letters, game.pattern_length
        self.patterns = words(self.letters, self.length, game.allow_repeats)
        self.guesses = {each.turn: each.guess for each in game.guesses}
        self.replies = {
            each.guess: (each.correct_letters, each.letters_in_correct_place)
            for each in game.guesses
        }
        self.replies_to = {
            guess: {pattern: reply(pattern, guess) for pattern in self.patterns}
            for guess in self.replies
        }
        self._fitting = {
            turn: {p for p, given in self.replies_to[guess].items() if given == self.replies[guess]}
            for turn, guess in self.guesses.items()
        }

    def fitting(self, turns, patterns=None):
        return (patterns or self.patterns).intersection(*(self._fitting[turn] for turn in turns))

    def notes(self, patterns):
        columns = map(set, zip(*patterns, strict=True))
        places = tuple("".join(filter(column.__contains__, self.letters)) for column in columns)
        counts = {letter: {p.count(letter) for p in patterns} for letter in self.letters}
        return places, {letter: (min(seen), max(seen)) for letter, seen in counts.items()}

    def allowed(self, notes):
        places, counts = notes
        return {
            pattern
            for pattern in self.patterns.intersection(map("".join, product(*places)))
            if all(low <= pattern.count(letter) <= high for letter, (low, high) in counts.items())
        }

    def adding_group(self, allowed, size):
        """Return some turns of this number that add to the notes, or None."""
        notes = self.notes(allowed)
        groups = combinations(self.guesses, size)
        return next((g for g in groups if self.notes(self.fitting(g, allowed)) != notes), None)

    def most_turns_in_a_step(self):
        """Solve it by the fewest turns at a time, counting any more than two as three."""
        allowed, most = set(self.patterns), 0
        while len(allowed) > 1:
            if not (group := self.adding_group(allowed, 1) or self.adding_group(allowed, 2)):
                return 3
            allowed = self.allowed(self.notes(self.fitting(group, allowed)))
            most = max(most, len(group))
        return most
