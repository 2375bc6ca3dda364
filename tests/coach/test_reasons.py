"""Each sentence of a reason is read back, and what it claims is checked by brute force."""

import random
import re
from dataclasses import dataclass
from functools import cached_property

import pytest

from mastermind.coach.advice import grade, hint
from mastermind.coach.answers import GuessGrade
from mastermind.domain.board import Board
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import compare
from tests.coach.games import (
    entropy,
    fitting,
    legal_guesses,
    lock,
    on,
    random_game,
    random_history,
    split,
)


@dataclass
class Facts:
    """What is true of a guess. `graded` is the coach's word, which other tests check."""

    history: History
    patterns: tuple[str, ...]
    guess: str
    graded: GuessGrade | None = None

    @cached_property
    def parts(self):
        return split(self.patterns, self.guess).values()

    @property
    def worst(self):
        return max((len(part) for part in self.parts if part != (self.guess,)), default=0)

    @property
    def wins(self):
        return self.guess in self.patterns

    @property
    def count(self):
        return len(self.patterns)

    @property
    def coach(self):
        return Facts(self.history, self.patterns, self.graded.coach_guess)

    @property
    def is_blamed(self):
        return self.graded.grade in ("fair", "costly")

    def turn(self, number):
        return self.history.turns[number - 1]

    def after_only(self, number):
        return fitting(self.history.rules.board, [self.turn(number)])

    def rules_out(self, number, letter):
        return letter in self.guess and letter not in "".join(self.after_only(number))

    def misses(self, number, *said):
        would, did = compare(self.guess, self.turn(number).guess), self.turn(number).score
        return would != did and said == (would[1], would[0] - would[1], did[1], did[0] - did[1])


# The pieces of every sentence. N stands for a number, and W for letters.
CLAIMS = {
    "It is the only pattern that fits.": lambda f: f.patterns == (f.guess,),
    "It fits every reply, so it has as good a chance as any last guess.": lambda f: (
        f.wins and f.history.guesses_left == 1
    ),
    "It is one of the 2 patterns that fit, so if it is wrong, the other is right.": lambda f: (
        f.wins and f.count == 2
    ),
    "It could win, and": lambda f: f.wins,
    "It cannot be the pattern, but": lambda f: not f.wins,
    "its reply shows which of the N patterns that fit is the right one.": lambda f, count: (
        (f.worst, f.count) == (1, count)
    ),
    "any other reply leaves at most N of the N patterns that fit.": lambda f, *said: (
        f.wins and said == (f.worst, f.count)
    ),
    "any reply leaves at most N of the N patterns that fit.": lambda f, *said: (
        said == (f.worst, f.count)
    ),
    "It was already played on turn N, so it tells nothing new.": lambda f, number: (
        f.is_blamed and f.turn(number).guess == f.guess
    ),
    "It is the last guess, and it cannot be the pattern:": lambda f: (
        f.is_blamed and not f.wins and f.history.guesses_left == 1
    ),
    "Only one pattern fits, and this is not it:": lambda f: (
        f.is_blamed and not f.wins and f.count == 1
    ),
    "Every pattern that fits gives it the same reply, so it tells nothing new.": lambda f: (
        f.is_blamed and f.worst == f.count
    ),
    "The coach would play it too.": lambda f: not f.is_blamed and f.guess == f.coach.guess,
    "On average it is just as good as the coach's W.": lambda f, coach: (
        (f.graded.grade, f.coach.guess) == ("best", coach)
    ),
    "On average it is nearly as good as the coach's W.": lambda f, coach: (
        (f.graded.grade, f.coach.guess) == ("good", coach) and f.graded.turns_lost is not None
    ),
    "On average it is about as good as the coach's W, or better.": lambda f, coach: (
        (f.graded.grade, f.coach.guess, f.graded.turns_lost) == ("good", coach, None)
    ),
    "otherwise its reply shows which pattern is right": lambda f: f.wins and f.worst == 1,
    "otherwise it leaves at most N patterns": lambda f, worst: f.wins and f.worst == worst > 1,
    "Its reply shows which pattern is right": lambda f: f.worst == 1,
    "It leaves at most 1 pattern, as does the coach's W, but": lambda f, coach: (
        f.is_blamed and (f.worst, f.coach.worst, f.coach.guess, f.wins) == (1, 1, coach, False)
    ),
    "It leaves at most N patterns, as does the coach's W, but": lambda f, *said: (
        f.is_blamed and said == (f.worst, f.coach.guess) and f.worst == f.coach.worst
    ),
    "It leaves at most N patterns, against N for the coach's W, but": lambda f, *said: (
        f.is_blamed and said == (f.worst, f.coach.worst, f.coach.guess) and said[0] < said[1]
    ),
    "It leaves at most N patterns": lambda f, worst: f.worst == worst > 1,
    ", where the coach's can leave N": lambda f, worst: f.coach.worst == worst != f.worst,
    "It uses W, which turn N ruled out.": lambda f, letter, number: (
        f.is_blamed and f.rules_out(number, letter) and letter not in f.coach.guess
    ),
    "It cannot be the pattern:": lambda f: f.is_blamed and not f.wins and f.coach.wins,
    "it repeats W, and the pattern has no repeats.": lambda f, letter: (
        f.guess.count(letter) > 1 and not f.history.rules.board.allow_repeats
    ),
    "turn N ruled out W.": lambda f, number, letter: f.rules_out(number, letter),
    "turn N showed that W is not in position N.": lambda f, number, letter, place: (
        f.guess[place - 1] == letter not in {each[place - 1] for each in f.after_only(number)}
    ),
    'if it were, turn N would have got "N in place, N elsewhere", '
    'not "N in place, N elsewhere".': Facts.misses,
    "With only one guess to follow, it can find N of the N patterns that fit, "
    "and the coach's W can find N.": lambda f, *said: (
        f.is_blamed
        and f.history.guesses_left == 2
        and said == (len(f.parts), f.count, f.coach.guess, len(f.coach.parts))
        and said[0] < said[3]
    ),
    "It can leave N of the N patterns that fit, where the coach's W leaves at most N.": (
        lambda f, *said: (
            f.is_blamed
            and said == (f.worst, f.count, f.coach.guess, f.coach.worst)
            and f.worst > f.coach.worst
        )
    ),
    "that guess could win at once.": lambda f: f.coach.wins and not f.wins,
    "it is less likely to find the pattern within the guess limit.": lambda f: (
        f.graded.chance_lost > 0
    ),
    "on average it takes more turns to finish.": lambda f: f.graded.turns_lost > 0,
    "on average it narrows the search less.": lambda f: (
        entropy(f.patterns, f.guess) < entropy(f.patterns, f.coach.guess)
    ),
    ".": lambda f: True,
}
BLANKS = {"N": r"(\d+)", "W": "([A-Z]+)"}
READERS = {
    claim: re.compile(" ?" + re.sub(r"\b[NW]\b", lambda blank: BLANKS[blank[0]], re.escape(claim)))
    for claim in CLAIMS
}


def check(reason, facts):
    """Return the claims that the reason is made of, each of which must be true."""
    used, rest = set(), reason
    while rest:
        found = next(((c, m) for c, reader in READERS.items() if (m := reader.match(rest))), None)
        assert found, f"{rest!r} in {reason!r}"
        claim, match = found
        said = [int(word) if word.isdigit() else word for word in match.groups()]
        assert CLAIMS[claim](facts, *said), (claim, reason, facts)
        used, rest = used | {claim}, rest[match.end() :]
    return used


def test_every_claim_is_true(searching):
    rng, used = random.Random(1), set()
    boards = [Board(4, 3, letters="ITON"), Board(3, 4), Board(5, 3, False), lock(5, 3), Board(5, 3)]
    for _ in range(250):
        turns, left = rng.randint(0, 3), rng.choice([None, None, 1, 2, 3])
        rules = Rules(rng.choice(boards), left and turns + left, hard_mode=rng.random() < 0.2)
        history = random_history(rules, turns, rng)
        patterns, advice = fitting(rules.board, history.turns), hint(history)
        used |= check(advice.reason, Facts(history, patterns, advice.guess))
        assert advice.reason.count(".") == 1
        for guess in advice.guess, rng.choice(patterns), *rng.choices(legal_guesses(history), k=4):
            graded = grade(history, guess)
            used |= check(graded.reason, Facts(history, patterns, guess, graded))
            assert graded.reason.count(".") <= 2
    assert len(set(CLAIMS) - used) <= 2  # some arise only with proofs, and some only without


@pytest.mark.parametrize(
    ("guess", "judged", "reason"),
    [
        (
            "ABCDEFGHIJKLMNOABCDE",
            "good",
            "It is estimated to do about as well as the coach's guess, or better.",
        ),
        ("A" * 20, "costly", "It is estimated to narrow the search less than the coach's guess."),
    ],
)
def test_a_reason_says_when_it_rests_on_an_estimate(guess, judged, reason):
    graded = grade(on(Board(15, 20)), guess)
    assert (graded.grade, graded.reason) == (judged, reason)


def test_a_hint_on_a_large_board_gives_no_figure():
    assert hint(on(Board(15, 20))).reason == (
        "It could win, and it was chosen to narrow the search as much as possible."
    )


def test_a_hint_says_when_few_patterns_fit_and_none_was_found():
    few_left = hint(on(Board(15, 100), random_game(Board(15, 100), 165, random.Random(1))[1]))
    assert few_left.remaining.probably_few
    assert not few_left.can_win
    assert few_left.reason.startswith("Probably few patterns fit, but the coach has found none")
    many_left = hint(on(Board(15, 20), random_game(Board(15, 20), 2, random.Random(1))[1]))
    assert not many_left.remaining.probably_few
    assert "few" not in many_left.reason
