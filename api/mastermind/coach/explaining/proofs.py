"""Chains of arguments, and cutting them down to what their conclusion needs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mastermind.coach.explaining.marks import Facts, Marks, singly
from mastermind.coach.explaining.rules import Group, Inference, Kind

# Roughly the words that an inference takes, with more for the kinds that are hard to follow.
EFFORT = dict.fromkeys(Kind, 10) | {Kind.EITHER: 18, Kind.ELSEWHERE: 14, Kind.LENGTH: 21}
EFFORT_OF_TURNS, EFFORT_OF_SUPPOSING = (0, 3, 16), 8
LOOK_AHEAD = 30  # the next argument to present is chosen among this many


class Refutation(NamedTuple):
    """Shows one fact by supposing the opposite. The last of its `arguments` is a clash."""

    turns: Group
    given: Facts
    shows: Facts
    arguments: "tuple[Argument, ...]"
    effort: int


class Trial(NamedTuple):
    """Checks every pattern that the notes allow. It is the last resort, and names no cases."""

    turns: Group
    given: Facts
    shows: Facts


Argument = Inference | Refutation | Trial
Chain = list[tuple[Argument, Facts]]  # each argument with all that it adds to the notes


def effort_of(argument: Argument) -> int:
    if isinstance(argument, Inference):
        effort = EFFORT[argument.kind] + EFFORT_OF_TURNS[len(argument.turns)]
        return effort + EFFORT[Kind.ELSEWHERE] * bool(argument.elsewhere)
    return argument.effort if isinstance(argument, Refutation) else 0


def turns_of(arguments: Iterable[Argument]) -> Group:
    return tuple(sorted({turn for argument in arguments for turn in argument.turns}))


def refutation(marks: Marks, fact: Facts, chain: Chain, clash: Inference) -> Refutation:
    """Return the proof of `fact`, from a chain that leads from its opposite to a clash."""
    arguments, given = needed_for(marks, chain, clash.given)
    arguments.append(clash)
    given &= ~marks.with_obvious(marks.opposite(fact))
    effort = EFFORT_OF_SUPPOSING + sum(map(effort_of, arguments))
    return Refutation(turns_of(arguments), given, fact, tuple(arguments), effort)


def needed_for(
    marks: Marks, chain: Chain, goal: Facts, in_passing: Facts = 0
) -> tuple[list[Argument], Facts]:
    """Return the arguments that `goal` needs, and the facts that those need from before the chain.

    Each argument's conclusion is cut down to the facts that are needed, and those in `in_passing`.
    """
    kept = []
    for argument, adds in reversed(chain):
        if wanted := adds & goal:
            shows = argument.shows & (wanted | in_passing)
            said = marks.with_obvious(shows)
            for fact in singly(argument.shows & ~said):
                if (more := marks.with_obvious(fact)) & wanted & ~said:
                    shows, said = shows | fact, said | more
            kept.append(_as_said(marks, argument, shows, in_passing))
            goal = goal & ~marks.with_obvious(kept[-1].shows) | kept[-1].given
    return kept[::-1], goal


def _as_said(marks: Marks, argument: Argument, shows: Facts, in_passing: Facts) -> Argument:
    """Adjust an argument for `shows`, so that its facts are those that its sentence states."""
    if not isinstance(argument, Inference):
        return argument._replace(shows=shows)
    kind, turns, given, _, is_full, elsewhere = argument
    left = ~marks.false_in(given)
    if kind == Kind.IN_PLACE and not is_full:  # "can only be" names them all
        shows = turns[0].places & left
    elif kind == Kind.PLACES_LEFT and not is_full:
        shows = marks.places_of[marks.letters_in(shows)[0]] & left
    elif kind == Kind.ELSEWHERE and is_full:  # "any A must be first" rules out each other place
        shows = marks.denied(marks.places_of[marks.letters_in(shows)[0]] & ~turns[0].places)
    elif kind == Kind.MORE_RIGHT and not given:  # the same follows for every changed letter
        before, after = (turn.copies for turn in (turns[::-1] if is_full else turns))
        shows = after & ~before | marks.denied(before & ~after)
    elif kind == Kind.LENGTH and turns:  # a partial list would look like a mistake
        guessed = turns[0].copies | turns[-1].copies
        missed = marks.first_copies & ~guessed & ~given & left
        shared = turns[0].copies & turns[1].copies if turns[1:] else 0
        shows |= in_passing & (shared | marks.denied(missed) if is_full else missed)
    elif kind == Kind.RIGHT or (kind == Kind.LENGTH and not turns and marks.board.allow_repeats):
        letter, *others = marks.letters_in(shows)
        if not others:  # how often one letter can occur follows from the other letters alone
            given &= ~marks.either_way(marks.copies_of[letter])
        possible = turns[0].copies & ~marks.false_in(given) if turns else 0
        if turns and not is_full and possible.bit_count() == turns[0].right:
            shows = possible
    return Inference(kind, turns, given, shows, is_full, elsewhere)


def in_telling_order(marks: Marks, arguments: Sequence[Argument], notes: Facts) -> Chain:
    """Order the arguments so that each builds on the last, and letters come before places."""
    waiting, chain = list(arguments), Chain()
    turns: Group = ()
    latest = 0

    def priority(each: Argument) -> tuple[bool, ...]:
        is_about_places = bool(each.shows & marks.either_way(marks.places))
        return (
            bool(each.given & ~notes),
            not isinstance(each, Inference),
            each.turns not in ((), turns),
            is_about_places,
            not each.given & latest,
        )

    while waiting:
        waiting.remove(argument := min(waiting[:LOOK_AHEAD], key=priority))
        if adds := marks.with_obvious(argument.shows) & ~notes:
            chain.append((argument._replace(shows=argument.shows & adds), adds))
            notes, latest, turns = notes | adds, adds, argument.turns or turns
    return chain
