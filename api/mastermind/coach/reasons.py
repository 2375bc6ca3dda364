"""Why a guess is suggested or graded as it is, in sentences for a newcomer.

Everything here is in the game's own letters. A sentence calls the guess "it", since whoever shows
the sentence shows the guess too.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind.coach.answers import Grade
from mastermind.coach.grades import Outlook, Verdict
from mastermind.domain.board import Board, first_repeated
from mastermind.domain.scoring import Turn, compare
from mastermind.domain.wording import plural

LONGEST_QUOTED = 12  # letters; a longer guess would make the sentence hard to read


class Moment(NamedTuple):
    """What the player knows before the guess."""

    board: Board
    turns: Sequence[Turn]
    fitting: int | None  # how many patterns fit, if that is known
    guesses_left: int | None
    few_fit_but_none_found: bool


def for_hint(moment: Moment, hint: Outlook) -> str:
    """Say in one sentence what the coach's guess achieves."""
    count = moment.fitting
    if hint.can_win and count == 1:
        return "It is the only pattern that fits."
    if moment.guesses_left == 1:
        if hint.can_win:
            return "It fits every reply, so it has as good a chance as any last guess."
        return "It cannot win, but the coach could find no pattern that fits every reply."
    if moment.few_fit_but_none_found and not hint.can_win:
        return (
            "Probably few patterns fit, but the coach has found none of them, so this guess is "
            "meant to narrow the search."
        )
    if hint.can_win and count == 2:
        return "It is one of the 2 patterns that fit, so if it is wrong, the other is right."

    if hint.parts is None:
        achieves = "it was chosen to narrow the search as much as possible"
    elif hint.most_left == 1:
        achieves = f"its reply shows which of the {count} patterns that fit is the right one"
    else:
        reply = "any other reply" if hint.can_win else "any reply"
        achieves = f"{reply} leaves at most {hint.most_left:,} of the {count:,} patterns that fit"
    opening = "It could win, and" if hint.can_win else "It cannot be the pattern, but"
    return f"{opening} {achieves}."


def for_grade(moment: Moment, played: Outlook, coach: Outlook, verdict: Verdict) -> str:
    """Say why a guess is as good as the coach's, or worse."""
    if played.can_win and (moment.fitting == 1 or moment.guesses_left == 1):
        return for_hint(moment, played)
    if verdict.repeats_turn:
        return f"It was already played on turn {verdict.repeats_turn}, so it tells nothing new."
    if moment.guesses_left == 1:
        return f"It is the last guess, and it cannot be the pattern: {_why_not(moment, played)}."
    if moment.fitting == 1:
        return f"Only one pattern fits, and this is not it: {_why_not(moment, played)}."
    if verdict.tells_nothing:
        return "Every pattern that fits gives it the same reply, so it tells nothing new."
    if played.guess == coach.guess:
        return f"The coach would play it too. {for_hint(moment, played)}"
    if verdict.grade in (Grade.BEST, Grade.GOOD):
        return _praise(played, coach, verdict)
    return f"{_flaw(moment, played, coach)} {_shortfall(moment, played, coach, verdict)}".lstrip()


def _praise(played: Outlook, coach: Outlook, verdict: Verdict) -> str:
    """Explain a grade of best or good. Name no fault, even if the guess cannot win."""
    rival = _name(coach)
    if played.parts is None:
        return f"It is estimated to do about as well as {rival}, or better."
    if played.most_left == 1:
        leaves = "its reply shows which pattern is right"
    else:
        leaves = f"it leaves at most {played.most_left:,} patterns"
    if played.most_left != coach.most_left:
        leaves += f", where the coach's can leave {coach.most_left:,}"
    if verdict.loss is None:
        standing = f"about as good as {rival}, or better"
    else:
        standing = f"{'just' if verdict.grade == Grade.BEST else 'nearly'} as good as {rival}"
    does = f"It could win, and otherwise {leaves}" if played.can_win else leaves.capitalize()
    return f"On average it is {standing}. {does}."


def _flaw(moment: Moment, played: Outlook, coach: Outlook) -> str:
    """Name a fault that the coach's guess does not share, if there is one."""
    if not _letter_out(moment, coach.guess) and (out := _letter_out(moment, played.guess)):
        return f"It uses {out[0]}, which turn {out[1]} ruled out."
    if coach.can_win and not played.can_win:
        return f"It cannot be the pattern: {_why_not(moment, played)}."
    return ""


def _shortfall(moment: Moment, played: Outlook, coach: Outlook, verdict: Verdict) -> str:
    """Say how a guess that is fair or costly falls short of the coach's."""
    rival, tells_less = _name(coach), verdict.bits < verdict.coach_bits
    if played.parts is None or coach.parts is None:
        if tells_less:
            return f"It is estimated to narrow the search less than {rival}."
        return f"It is estimated to take longer to win than {rival}."
    if moment.guesses_left == 2 and len(played.parts) < len(coach.parts):
        return (
            f"With only one guess to follow, it can find {len(played.parts):,} of the "
            f"{moment.fitting:,} patterns that fit, and {rival} can find {len(coach.parts):,}."
        )
    if played.most_left > coach.most_left:
        return (
            f"It can leave {played.most_left:,} of the {moment.fitting:,} patterns that fit, "
            f"where {rival} leaves at most {coach.most_left:,}."
        )

    if coach.can_win and not played.can_win:
        worse = "that guess could win at once"
    elif verdict.loss and verdict.loss.chance:
        worse = "it is less likely to find the pattern within the guess limit"
    elif verdict.loss:
        worse = "on average it takes more turns to finish"
    else:
        worse = "on average it narrows the search less"
    same = played.most_left == coach.most_left
    beside = f"as does {rival}" if same else f"against {coach.most_left:,} for {rival}"
    return f"It leaves at most {plural(played.most_left, 'pattern')}, {beside}, but {worse}."


def _why_not(moment: Moment, played: Outlook) -> str:
    """Return the simplest reason why a guess cannot be the pattern."""
    guess = played.guess
    if not moment.board.allow_repeats and (twice := first_repeated(guess)):
        return f"it repeats {twice}, and the pattern has no repeats"
    if out := _letter_out(moment, guess):
        return f"turn {out[1]} ruled out {out[0]}"
    assert played.contradicts_turn
    turn = moment.turns[played.contradicts_turn - 1]
    if turn.letters_in_correct_place == 0:
        for place, (letter, earlier) in enumerate(zip(guess, turn.guess, strict=True), start=1):
            if letter == earlier:
                return f"turn {turn.turn} showed that {letter} is not in position {place}"
    return (
        f'if it were, turn {turn.turn} would have got "'
        f'{compare(guess, turn.guess).in_words()}", not "{turn.score.in_words()}"'
    )


def _letter_out(moment: Moment, guess: str) -> tuple[str, int] | None:
    """Find a letter of the guess that one reply rules out by itself, and that reply's turn."""
    for number, earlier, correct, _ in moment.turns:
        if correct in (0, len(guess)):  # the pattern has none of that turn's letters, or only those
            for letter in guess:
                if (letter in earlier) == (correct == 0):
                    return letter, number
    return None


def _name(coach: Outlook) -> str:
    return f"the coach's {coach.guess if len(coach.guess) <= LONGEST_QUOTED else 'guess'}"
