"""Choosing a guess when the patterns that fit are too many to list."""

import numpy as np

from mastermind.coach.beam import beam_search
from mastermind.coach.equations import Equations
from mastermind.coach.lookahead import best_split
from mastermind.coach.marginals import GRID, coarse, fit_marginals
from mastermind.coach.patterns import Pattern, decode, random_patterns
from mastermind.coach.sieve import survivors
from mastermind.coach.variance import least_predictable
from mastermind.domain.board import Board
from mastermind.domain.scoring import Turn

MOST_FITTED_TURNS = 300
MOST_BEAM_TURNS = 170
SURE_BITS = 3
BEAM_BITS = 60  # with more entropy than this in the marginals, the beam's finds are a poor sample


def infer_guess(board: Board, turns: list[Turn]) -> Pattern:
    """A legal guess that is not among the distinct `turns`, even if they contradict each other."""
    if not turns:
        letters = np.arange(board.pattern_length) % board.number_of_letters
        return np.sort(letters).astype(np.uint8)

    marginals = fit_marginals(board, Equations.of(board, turns[-MOST_FITTED_TURNS:]))
    bits = coarse(marginals.position_bits.sum()) / GRID
    if bits < SURE_BITS or len(turns) > MOST_BEAM_TURNS:
        likeliest: Pattern = coarse(np.exp(marginals.logs[1])).argmax(axis=1).astype(np.uint8)
        legal = board.allow_repeats or len(set(likeliest.tolist())) == len(likeliest)
        if legal and survivors(board, likeliest[:, None], turns).size:
            return likeliest
    if bits < BEAM_BITS and len(turns) <= MOST_BEAM_TURNS:
        fits = beam_search(marginals)
        if fits.size:
            return best_split(board, fits)

    rng = np.random.default_rng(len(turns))
    guess = least_predictable(board, marginals, random_patterns(board, 1, rng)[:, 0])
    played = {turn.guess for turn in turns}
    while decode(guess) in played:
        guess = random_patterns(board, 1, rng)[:, 0]
    return guess
