"""Explaining a history."""

from mastermind.coach import advice
from mastermind.coach.explaining.answers import Explanation, Step, check_explainable
from mastermind.coach.explaining.pattern_sets import pattern_sets
from mastermind.coach.explaining.search import TurnSearch
from mastermind.domain.history import History


def explain(history: History) -> Explanation:
    """Raises BoardTooLarge, or ContradictoryFeedback if no pattern fits."""
    check_explainable(history.rules.board)
    remaining, sets = advice.remaining(history), pattern_sets(history.rules.board)
    assert remaining.count is not None
    marks, search = sets.marks, TurnSearch(sets, history, remaining.count)
    notes, allowed, steps = sets.first_notes, sets.everything, []
    while notes != search.last_notes:
        group = search.smallest_groups(notes, allowed)[0]
        notes = sets.read(search.fitting_all(group, allowed), notes)
        allowed = sets.where(notes, allowed)
        places = marks.letters_by_position(notes)
        text = f"From {group[0].guess}, the positions can hold {', '.join(places)}."
        counts = {letter: marks.least_and_most(notes, letter) for letter in marks.letters}
        steps.append(Step(tuple(turn.turn for turn in group), text, places, counts))
    solution = "".join(marks.letters_by_position(notes)) if remaining.count == 1 else None
    return Explanation(tuple(steps), remaining, solution)
