"""How welcome a step is: what it shows, against how much there is to hold in mind on the way.

The weights were set by reading explanations. They choose among sound steps, and nothing more.
"""

from mastermind.coach.explaining.consequences import Because, Jam
from mastermind.coach.explaining.inferences import Counted, Inference
from mastermind.coach.explaining.marks import Facts, Marks
from mastermind.coach.explaining.suppositions import DeadEnd, Supposition

SCALE = 10**15  # appeals are whole numbers, so that every platform makes the same choice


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


def of_inference(marks: Marks, inference: Inference, notes: Facts) -> int:
    gain, effort = worth(marks, inference.shows, notes), 4 + inference.given.size
    if inference.counted.is_missed or inference.counted in (Counted.SEATS, Counted.UNAVOIDABLE):
        # It often strikes out many letters that did not matter
        gain, effort = min(gain, 80), effort + 12
    elif inference.counted not in (Counted.RIGHT, Counted.IN_PLACE):
        effort += 3
    return SCALE * gain // effort


def of_supposition(marks: Marks, supposition: Supposition, notes: Facts) -> int:
    def count(facts: Facts) -> int:
        return marks.without_obvious(facts).size

    end = supposition.end
    if isinstance(end, Jam):
        effort = 3
    elif isinstance(end, DeadEnd):
        effort = _effort_of_trying(1, supposition.left.bit_count())
    else:
        is_plain = end.counted in (Counted.RIGHT, Counted.IN_PLACE, Counted.ELSEWHERE)
        effort = count(end.given & notes) + (0 if is_plain else 3) + 8 * (len(end.turns) - 1)
        effort += 2 * (end.by < 0)  # it is easier to see what is there than what is not
    for inference, shows, forces, _ in supposition.links:
        effort += 4 + count(shows)
        effort += sum(10 if each.because == Because.NO_OTHER_WAY else 3 for each in forces)
        if inference:
            is_plain = inference.counted in (Counted.RIGHT, Counted.IN_PLACE)
            effort += count(inference.given & notes) + (0 if is_plain else 3)
    return _of_detour(worth(marks, supposition.shows, notes), effort)


def of_trial(gain: int, turns: int, patterns: int) -> int:
    return _of_detour(gain, 5 + _effort_of_trying(turns, patterns))


def _effort_of_trying(turns: int, patterns: int) -> int:
    return 15 * turns + 8 * patterns.bit_length()


def _of_detour(gain: int, effort: int) -> int:
    return SCALE * (20 + gain) // (effort * effort)
