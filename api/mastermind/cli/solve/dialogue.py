"""What `mastermind solve` asks and says."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NoReturn

from mastermind.cli.solve.pegs import read_reply, split_at_word, words_of
from mastermind.cli.solve.record import Advice, Record
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.questions import TypedRules, ask_for_rules
from mastermind.cli.terminal.screen import say, tolerate_any_character
from mastermind.cli.terminal.wording import count_as_text, explanation_lines
from mastermind.cli.terminal.words import Word, is_legal, word_in
from mastermind.domain.reading import Bounds
from mastermind.domain.refusals import ContradictoryFeedback, InvalidRequest, Refusal
from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn
from mastermind.domain.wording import plural
from mastermind.setup_error import SetupError

PROMPT = "In place (black), elsewhere (white): "
HELP = (
    "1 2        1 letter in place and 2 elsewhere; also 1b2w, 1A2B or 1 bull and 2 cows",
    "ABCD 1 2   you played ABCD instead, and it got those pegs",
    "fix 3 1 2  turn 3 really got 1 2; or fix 3 ABCD 1 2, if its guess was wrong too",
    "why        explains what the replies show, and the suggested guess",
    "undo       takes the last turn back",
    "quit       leaves, as Ctrl-D does",
)


def run(flags: Namespace) -> None:
    tolerate_any_character()
    keyboard = Keyboard()
    with suppress(EOFError):
        rules = ask_for_rules(keyboard, TypedRules.from_flags(flags), refuse=keyboard.refuse)
        solve(keyboard, rules)


def solve(keyboard: Keyboard, rules: Rules) -> None:
    record = Record(rules)
    while not record.is_solved:
        try:
            advice = record.advise()
        except ContradictoryFeedback as contradiction:
            say(*contradiction_lines(record, contradiction))
            record = ask_for_correction(keyboard, record)
            continue
        if record.is_out_of_guesses:
            return say(f"No guesses are left ({what_remains(advice)}).")
        say(f"Try {advice.guess} ({what_remains(advice)})")
        add_turn = partial(with_reply, record, len(record.turns) + 1, advice.guess)
        record = ask_for_change(keyboard, record, add_turn)
    say(f"Solved in {plural(len(record.turns), 'turn')}: {record.turns[-1].guess}")


def ask_for_correction(keyboard: Keyboard, record: Record) -> Record:
    """After a contradiction, ask for a correction. A person may give the last reply again.

    In piped input, the next reply was meant for the next guess. So a pipe can go on only if its
    next line is `fix` or `undo`.
    """
    last, line_number = record.turns[-1], keyboard.line_number
    if keyboard.has_person:
        earlier = ", or correct another turn with fix TURN BLACK WHITE" if last.turn > 1 else ""
        say(f"Give the pegs of {last.guess} (turn {last.turn}) again{earlier}.")
        return ask_for_change(keyboard, record, partial(with_reply, record, last.turn, last.guess))

    def leave(_reply: str) -> NoReturn:
        print(flush=True)
        raise EOFError

    try:
        return ask_for_change(keyboard, record, leave)
    except EOFError:
        raise SetupError(f"Line {line_number}: No pattern fits the replies so far.") from None


def ask_for_change(
    keyboard: Keyboard, record: Record, take_reply: Callable[[str], Record]
) -> Record:
    """Ask until the player enters, corrects or undoes a turn, and return the new record."""
    while True:
        line = keyboard.ask(PROMPT)
        try:
            # Here a guess always comes with its pegs, so a word on its own is always a command.
            match word_in(line):
                case Word.HELP | Word.HINT:
                    say(*HELP, *map(turn_line, record.turns))
                case Word.WHY:
                    say_why(record)
                case Word.QUIT | Word.RESIGN:
                    raise EOFError
                case Word.UNDO:
                    return undo(record)
                case _ if words_of(line)[:1] == ["FIX"] and not is_the_guess_fix(line, record):
                    return fix(record, line)
                case _:
                    return take_reply(line)
        except Refusal as refusal:
            keyboard.refuse(refusal)


def say_why(record: Record) -> None:
    try:
        advice, explanation = record.advise(), record.explain()
    except ContradictoryFeedback as contradiction:
        return say(*contradiction_lines(record, contradiction))
    say(*explanation_lines(explanation), f"Try {advice.guess}. {advice.reason}")


def with_reply(record: Record, turn: int, guess: str, line: str) -> Record:
    """Enter a line as `turn`. If it has only pegs, they are the reply to `guess`."""
    own_guess, score = read_reply(line, record.rules.board)
    return record.with_turn(turn, own_guess or guess, score)


def is_the_guess_fix(line: str, record: Record) -> bool:
    """Whether a line that starts with "fix" is the guess FIX and its pegs."""
    return len(words_of(line)) <= 3 and is_legal("FIX", record.rules.board)


def undo(record: Record) -> Record:
    if not record.turns:
        raise InvalidRequest("There is no turn to take back.")
    say(f"Took back {turn_line(record.turns[-1])}")
    return record.without_last_turn()


def fix(record: Record, line: str) -> Record:
    if not record.turns:
        raise InvalidRequest("There is no turn to correct.")
    words = words_of(line)
    if len(words) < 3 or (len(words) == 3 and words[2].isdecimal()):
        raise InvalidRequest("Give the turn and then its right pegs, such as: fix 1 0 2")
    number = Bounds("turn to correct", 1, len(record.turns)).read(words[1])
    _, reply = split_at_word(line, 2)
    record = with_reply(record, number, record.turns[number - 1].guess, reply)
    say(f"Corrected {turn_line(record.turns[number - 1])}")
    return record


def turn_line(turn: Turn) -> str:
    return f"turn {turn.turn}: {turn.guess} got {turn.score.in_words()}"


def what_remains(advice: Advice) -> str:
    count = advice.remaining.count
    patterns = (
        "1 pattern remains" if count == 1 else f"{count_as_text(advice.remaining)} patterns remain"
    )
    return f"{patterns}: {' '.join(advice.few_patterns)}" if advice.few_patterns else patterns


def contradiction_lines(record: Record, contradiction: ContradictoryFeedback) -> Iterator[str]:
    if contradiction.suspects:
        which = "This one" if len(contradiction.suspects) == 1 else "One of these"
        yield f"No pattern fits the replies. {which} is probably wrong:"
    elif contradiction.suspects is None:
        yield "No pattern fits the replies. Check them:"
    else:
        yield "No pattern fits the replies. More than one of them is wrong:"
    suspects = [
        turn for turn in record.turns if turn.turn in (contradiction.suspects or [turn.turn])
    ]
    for turn in suspects:
        yield f"  {turn_line(turn)}"
