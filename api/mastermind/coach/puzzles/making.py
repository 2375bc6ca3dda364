"""Making a puzzle from a seed."""

from functools import reduce
from itertools import combinations, count
from operator import and_

from mastermind.coach.explaining.pattern_sets import PatternSets, pattern_sets
from mastermind.coach.puzzles.answers import Clue, Difficulty, PosedPuzzle, PuzzleRequest
from mastermind.domain.refusals import NoSuchPuzzle
from mastermind.domain.scoring import Turn, compare


def pose(request: PuzzleRequest) -> PosedPuzzle:
    board, difficulty, seed = request
    sets = pattern_sets(board)
    draws = (board.derive(f"puzzle {difficulty} {seed} {n}") for n in count())
    for _ in range(2000 if board.size > 1 else 0):
        solution, clues = next(draws), dict[Turn, int]()
        while reduce(and_, clues.values(), sets.everything).bit_count() > 1:
            if (guess := next(draws)) != solution:
                turn = Turn(0, guess, *compare(solution, guess))
                clues[turn] = sets.fitting(sets.marks.of_turn(turn))
        for turn in list(clues):
            others = [fits for other, fits in clues.items() if other != turn]
            if reduce(and_, others, sets.everything).bit_count() == 1:
                del clues[turn]
        if grade(sets, list(clues.values())) == difficulty:
            guesses = tuple(Clue(n, *turn[1:], turn.message) for n, turn in enumerate(clues, 1))
            return PosedPuzzle(
                board.number_of_letters,
                board.pattern_length,
                board.letters,
                board.allow_repeats,
                board.allow_repeats_in_guesses,
                difficulty,
                seed,
                guesses,
                solution,
            )
    raise NoSuchPuzzle


def grade(sets: PatternSets, clues: list[int]) -> Difficulty:
    notes, allowed = sets.first_notes.facts, sets.everything
    for size, difficulty in (1, Difficulty.EASY), (2, Difficulty.MEDIUM):
        before = None
        while before != notes:
            before = notes
            for group in combinations(clues, size):
                new = sets.read(reduce(and_, group, allowed), notes)
                notes, allowed = new, sets.where(new - notes, allowed)
        if allowed.bit_count() == 1:
            return difficulty
    return Difficulty.HARD
