"""How welcome a step is: what it shows, against how much there is to hold in mind on the way.

The weights were set by reading explanations. They choose among sound steps, and nothing more.
"""

from mastermind.coach.explaining.inferences import Counted, Inference
from mastermind.coach.explaining.marks import Facts, Marks
from mastermind.coach.explaining.suppositions import DeadEnd, Supposition


def worth(marks: Marks, facts: Facts, notes: Facts) -> int:
    """Say roughly how glad a player would be to add these facts to the notes."""
    firsts, later = marks.first_copies, marks.copies ^ marks.first_copies
    total = (
        60 * (facts.true & marks.places).bit_count()
        + 40 * (facts.false & firsts).bit_count()
        + 35 * (facts.true & marks.copies).bit_count()
        + 3 * (facts.false & firsts << 1 & later).bit_count()
        + 1 * (facts.false & later).bit_count()
    )
    for letter in marks.letters_in(facts.false & marks.places):
        places = marks.places_of[letter]
        is_in, left = notes.true & marks.copy(letter, 1), places & ~notes.false & ~facts.false
        total += (15 if is_in else 5) * (facts.false & places).bit_count()
        if left.bit_count() == (1 if is_in else 0):  # so its place is known, or it is out
            total += 40
    return total


def of_inference(marks: Marks, inference: Inference, notes: Facts) -> float:
    effort = 4 + inference.given.size
    if inference.counted not in (Counted.RIGHT, Counted.IN_PLACE):
        effort += 12 if inference.counted.is_missed else 3
    return worth(marks, inference.shows, notes) / effort


def of_supposition(marks: Marks, supposition: Supposition, notes: Facts) -> float:
    def count(facts: Facts) -> int:
        return marks.without_obvious(facts).size

    end = supposition.end
    effort = count(end.given & notes) + 3 * end.counted.is_missed + 8 * (len(end.turns) - 1)
    if isinstance(end, DeadEnd):
        effort += 8 + 2 * supposition.left.bit_count().bit_length()
    for link in supposition.links:
        effort += 4 + count(link.shows) + 3 * count(link.forces)
        if link.inference:
            effort += count(link.inference.given & notes) + 3 * link.inference.counted.is_missed
    return _of_detour(worth(marks, supposition.shows, notes), effort)


def of_trial(gain: int, turns: int, patterns: int) -> float:
    return _of_detour(gain, 10 * turns + 2 * patterns)


def _of_detour(gain: int, effort: int) -> float:
    return (20 + gain) / (effort * effort)
