"""Saying what else a step settles, once its facts are added to the notes."""

from mastermind.coach.explaining.marks import Facts
from mastermind.coach.explaining.phrases import Phrases, joined


def what_is_left(say: Phrases, before: Facts, shown: Facts, after: Facts) -> str:
    """Finish "That leaves...", if a letter is now placed, in or out. Else return nothing."""
    marks = say.marks
    if (after.true & marks.places).bit_count() == marks.length:
        return f"only {''.join(marks.letters_by_position(after))}"
    said, parts = before | marks.with_obvious(shown), []
    if not (after - said).true and not (after - said).false & marks.first_copies:
        return ""
    while next_one := _next_placed(say, said, after):
        parts.append(next_one[0])
        said |= marks.with_obvious(Facts(true=next_one[1]))
    new = marks.without_obvious(after) - said
    if placed := new.true & marks.places:
        parts.append(f"no choice but {say.name(placed)}")
    if out := new.false & marks.first_copies:
        parts.append(f"no place for {say.copies(out, 'or')}")
    if needed := new.true & marks.copies:
        if (held := after.true & marks.copies).bit_count() == marks.length:
            parts.append(f"just {say.copies(held)} to fill the pattern")
        else:
            parts.append(f"no way to fill the pattern without {say.copies(needed)}")
    return joined(parts) if parts else ""


def _next_placed(say: Phrases, said: Facts, after: Facts) -> tuple[str, int] | None:
    """Find a letter that is the only one for its places, or that has only those places."""
    marks, barred = say.marks, said.false
    for letter in marks.letters:
        if (said.true & marks.places_of[letter]).bit_count() == marks.least_and_most(said, letter)[
            1
        ]:
            barred |= marks.places_of[letter] & ~said.true
    for letter in marks.letters_in(new := after.true & ~said.true & marks.places):
        its_places = marks.places_of[letter]
        positions = marks.positions_in(new & its_places)
        if alone := [n for n in positions if not marks.places_at[n] & ~barred & ~its_places]:
            places = sum(marks.place(letter, position) for position in alone)
            return f"only {letter} for {say.places(alone)}", places
        if (its_places & ~barred).bit_count() == marks.least_and_most(said, letter)[0]:
            return (
                f"only {say.places(marks.positions_in(its_places & ~barred))} for {letter}",
                new & its_places,
            )
    return None
