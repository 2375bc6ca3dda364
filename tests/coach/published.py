"""Figures that others published, to check the coach by."""

from mastermind.domain.board import Board
from mastermind.domain.rules import Rules

# The fewest guesses that find every pattern of a board, summed over the patterns.
OPTIMAL_TOTALS = {
    # Derived from Goddard 2004.
    **{Board(k, 2): total for k, total in enumerate([8, 21, 45, 81, 132, 198], start=2)},
    **{Board(k, 3): total for k, total in enumerate([18, 73, 206, 451, 854], start=2)},
    **{Board(k, 4): total for k, total in enumerate([44, 246, 905], start=2)},
    Board(6, 4): 5_625,  # Koyama and Lai 1993
    Board(7, 4): 11_228,  # Ville 2013
}

BULLS_AND_COWS = Board(10, 4, allow_repeats=False)
LARGER_OPTIMAL_TOTALS = {
    BULLS_AND_COWS: 26_274,
    Board(8, 4): 20_471,  # arfst23/Mastermind
}

# The patterns solved and the least total, where a lost game counts as the limit plus one.
# Those without a source come from a separate exact search.
OPTIMAL_UNDER_RULES = {
    Rules(Board(6, 4), max_guesses=5): (1_296, 5_626),  # Koyama and Lai 1993
    Rules(Board(6, 4), max_guesses=4): (768, 5_612),
    Rules(Board(6, 4), max_guesses=3): (132, 5_038),
    Rules(Board(6, 4), hard_mode=True): (1_296, 5_660),  # Super Master Mind
    Rules(Board(6, 4), max_guesses=5, hard_mode=True): (1_287, 5_666),
    Rules(Board(7, 4), hard_mode=True): (2_401, 11_362),
}

# The patterns left on 6 x 4 after one guess, for each of these replies, from Serkan Gur's table.
REPLIES = [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (2, 2), (3, 3)]
LEFT_AFTER = {
    "AABB": [256, 256, 96, 256, 208, 114, 20],
    "ABCD": [16, 152, 312, 108, 252, 96, 20],
}
