"""Explaining a history."""

from mastermind.coach import advice
from mastermind.coach.explaining.answers import Explanation, Step, check_explainable
from mastermind.coach.explaining.arguments import Arguer
from mastermind.coach.explaining.pattern_sets import pattern_sets
from mastermind.coach.explaining.search import TurnSearch
from mastermind.coach.explaining.wording import Wording
from mastermind.domain.history import History


def explain(history: History) -> Explanation:
    """Raises BoardTooLarge, or ContradictoryFeedback if no pattern fits."""
    check_explainable(history.rules.board)
    remaining, sets = advice.remaining(history), pattern_sets(history.rules.board)
    assert remaining.count is not None
    marks, search = sets.marks, TurnSearch(sets, history, remaining.count)
    arguer, notes, steps = Arguer(search), sets.first_notes, []
    while notes.facts != search.last_notes:
        argument = arguer.next_argument(notes)
        likewise = arguer.likewise(argument, notes.facts)
        before, notes = notes, notes.adding(argument.shows | likewise)
        step = Step(
            turns=tuple(sorted(turn.turn for turn in argument.turns)),
            text=Wording(before, notes).text(argument, likewise),
            places=marks.letters_by_position(notes.facts),
            counts={letter: marks.least_and_most(notes.facts, letter) for letter in marks.letters},
        )
        steps.append(step)
    solution = "".join(marks.letters_by_position(notes.facts)) if remaining.count == 1 else None
    return Explanation(tuple(steps), remaining, solution)
