"""Following the coach's hints against every pattern that fits, with the plain scorer as judge."""

from mastermind.coach.advice import hint
from mastermind.domain.history import History
from tests.coach.games import Outcome, fitting, split


def follow_hints(history: History, proven: bool = False, patterns: tuple[str, ...] = ()) -> Outcome:
    """`History.after` refuses a hint that is not legal. If `proven`, each must be optimal."""

    def follow(history: History, patterns: tuple[str, ...]) -> Outcome:
        advice, lost, total = hint(history), 0, len(patterns)
        assert advice.optimal or not proven
        assert advice.can_win == (advice.guess in patterns)
        for score, part in split(patterns, advice.guess).items():
            next_turn = history.after(advice.guess, *score)
            if part == (advice.guess,):
                continue
            out_of_guesses = history.guesses_left == 1
            later = Outcome(len(part), len(part)) if out_of_guesses else follow(next_turn, part)
            lost, total = lost + later.lost, total + later.total
        if advice.win_chance is not None:
            assert advice.win_chance == (len(patterns) - lost) / len(patterns)
        return Outcome(lost, total)

    return follow(history, patterns or fitting(history.rules.board, history.turns))


def follow_proven_hints(history: History) -> Outcome:
    return follow_hints(history, proven=True)
