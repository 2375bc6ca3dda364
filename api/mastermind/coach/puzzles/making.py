"""Making a puzzle from a seed: random clues, swapped one at a time towards the difficulty."""

from functools import reduce
from operator import and_

from mastermind.coach.explaining.marks import Marks
from mastermind.coach.explaining.pattern_sets import pattern_sets
from mastermind.coach.explaining.plans import Solution
from mastermind.coach.puzzles.answers import Clue, Difficulty, Puzzle, PuzzleRequest
from mastermind.coach.puzzles.draws import Draws
from mastermind.coach.puzzles.small_boards import has_puzzles, rare_puzzle
from mastermind.domain.board import Board
from mastermind.domain.refusals import NoSuchPuzzle
from mastermind.domain.scoring import Turn, compare

# On a board where puzzles are quick to find, make a few, and pose the one with the shortest
# reasoning.
CHOICES, LARGEST_WITH_A_CHOICE = 3, 10_000
SWAPS_FOR_A_SOLUTION = 40  # clue swaps to try before drawing another solution

Clues = dict[str, int]  # for each guess, the patterns that give it the solution's reply


def pose(request: PuzzleRequest) -> Puzzle:
    """Make a puzzle. Raises NoSuchPuzzle if the board has none of this difficulty."""
    board, difficulty, seed = request
    if not has_puzzles(board, difficulty):
        raise NoSuchPuzzle
    search = PuzzleSearch(board, difficulty, Draws(f"{difficulty}:{seed}"))
    if board.size > LARGEST_WITH_A_CHOICE:
        solution, turns = search.next_puzzle()
    else:
        choices = [search.next_puzzle() for _ in range(CHOICES)]
        solution, turns = min(choices, key=lambda choice: _effort(search.sets.marks, *choice))
    return Puzzle(
        board.number_of_letters,
        board.pattern_length,
        board.letters,
        board.allow_repeats,
        board.allow_repeats_in_guesses,
        difficulty,
        seed,
        tuple(Clue(*turn, turn.letters_elsewhere, turn.message) for turn in turns),
        solution,
    )


def _effort(marks: Marks, solution: str, turns: tuple[Turn, ...]) -> float:
    certain = marks.facts_of(solution)
    return Solution(marks, tuple(map(marks.of_turn, turns)), certain).first_effort()


class PuzzleSearch:
    def __init__(self, board: Board, difficulty: Difficulty, draws: Draws) -> None:
        self.board, self.difficulty, self.draws = board, difficulty, draws
        self.sets = pattern_sets(board)

    def next_puzzle(self) -> tuple[str, tuple[Turn, ...]]:
        """Return a solution and its clues. The board must have such a puzzle."""
        solution, guesses = rare_puzzle(self.board, self.difficulty, self.draws) or ("", [])
        while not guesses:
            solution = self.draws.word(self.board, self.board.allow_repeats)
            guesses = self._guesses_for(solution)
        numbered = enumerate(guesses, 1)
        return solution, tuple(Turn(n, guess, *compare(solution, guess)) for n, guess in numbered)

    def _guesses_for(self, solution: str) -> list[str]:
        # Where only clues may repeat letters, such clues seldom make a hard puzzle. So half of the
        # tries do without them.
        board = self.board
        repeats = board.allow_repeats or (
            board.repeats_only_in_guesses and self.draws.below(2) == 0
        )
        best, least = Clues(), None
        for _ in range(SWAPS_FOR_A_SOLUTION):
            kept = dict(self.draws.shuffled(list(best.items()))[1:])
            clues = self._completed(solution, kept, repeats)
            distance = self._distance(list(clues.values()))
            if distance == 0:
                return self.draws.shuffled(list(clues))
            if least is None or distance <= least:
                best, least = clues, distance
        return []

    def _completed(self, solution: str, clues: Clues, repeats: bool) -> Clues:
        """Add clues until only the solution fits, and then drop those that are redundant."""
        fits = self._fitting(clues)
        while fits & fits - 1:
            guess = self.draws.word(self.board, repeats)
            turn = self.sets.marks.of_turn(Turn(0, guess, *compare(solution, guess)))
            if guess != solution and fits & (fitting := self.sets.fitting(turn)) != fits:
                clues[guess], fits = fitting, fits & fitting
        for guess in list(clues):
            others = {other: fitting for other, fitting in clues.items() if other != guess}
            if self._fitting(others) == fits:
                clues = others
        return clues

    def _fitting(self, clues: Clues) -> int:
        return reduce(and_, clues.values(), self.sets.everything)

    def _distance(self, clues: list[int]) -> int:
        """Return how far the clues are from the wanted difficulty, or 0 if they have it."""
        sets, count = self.sets, self.sets.marks.count
        singly = sets.worked_through(sets.marks.first_notes, clues, 1)
        if self.difficulty == Difficulty.EASY:
            return count - singly.bit_count()
        if sets.is_solved(singly):
            return 2 * count
        in_pairs = sets.worked_through(singly, clues, 2)
        if self.difficulty == Difficulty.MEDIUM:
            return count - in_pairs.bit_count()
        return singly.bit_count() + 1 if sets.is_solved(in_pairs) else 0
