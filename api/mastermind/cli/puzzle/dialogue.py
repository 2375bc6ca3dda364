"""What `mastermind puzzle` asks and says."""

from collections.abc import Iterator
from contextlib import suppress

from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.wording import board_in_words, step_texts
from mastermind.cli.terminal.words import Word, as_typed, word_in, word_lines
from mastermind.coach.puzzles.answers import Clue
from mastermind.domain.board import Board
from mastermind.domain.letters import read_letters
from mastermind.domain.refusals import Refusal
from mastermind.domain.scoring import Score, compare
from mastermind.library.puzzle import Puzzle

WORDS = {
    Word.WHY: "gives the next step of the reasoning",
    Word.QUIT: "gives up and shows the solution, as Ctrl-D does",
}


def pose(keyboard: Keyboard, puzzle: Puzzle, board: Board) -> None:
    say(
        *puzzle_lines(puzzle, board),
        f"Type your answer, or {as_typed(Word.WHY, board)} for a step.",
    )
    with suppress(EOFError):
        ask_until_solved(keyboard, puzzle, board)
        return say("correct")
    say(f"The solution was {puzzle.solution}.")


def ask_until_solved(keyboard: Keyboard, puzzle: Puzzle, board: Board) -> None:
    steps = step_texts(puzzle.position.explain())
    while True:
        line = keyboard.ask("> ")
        match word_in(line, board):
            case Word.WHY | Word.HINT:
                say(next(steps, f"That leaves only {puzzle.solution}."))
            case Word.QUIT | Word.RESIGN:
                raise EOFError
            case Word():
                say(*puzzle_lines(puzzle, board), *word_lines(WORDS, board))
            case None:
                if not (objection := objection_to(line, puzzle, board)):
                    return
                say(objection)


def objection_to(line: str, puzzle: Puzzle, board: Board) -> str | None:
    """Say why a line is not the solution, by the first clue that it does not fit."""
    try:
        board.check(answer := read_letters(line, "answer"), "answer")
    except Refusal as refusal:
        return refusal.detail
    for clue in puzzle.guesses:
        score, wanted = compare(answer, clue.guess), score_of(clue)
        if score != wanted:
            return (
                f"Not {answer}: then {clue.guess} would have {score.in_words()}, "
                f"but it has {wanted.in_words()}."
            )
    return None


def puzzle_lines(puzzle: Puzzle, board: Board) -> Iterator[str]:
    yield f"Puzzle {puzzle.seed} ({puzzle.difficulty}): {board_in_words(board)}."
    yield "Only one pattern fits these clues:"
    for clue in puzzle.guesses:
        yield f"  {clue.guess}  {score_of(clue).in_words()}"


def score_of(clue: Clue) -> Score:
    return Score(clue.correct_letters, clue.letters_in_correct_place)
