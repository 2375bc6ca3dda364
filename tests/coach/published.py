"""Figures that others published, to check the coach by."""

from mastermind.domain.board import Board

# The fewest guesses that find every pattern of a board, summed over the patterns.
OPTIMAL_TOTALS = {
    # Derived from Goddard 2004.
    **{Board(k, 2): total for k, total in enumerate([8, 21, 45, 81, 132, 198], start=2)},
    **{Board(k, 3): total for k, total in enumerate([18, 73, 206, 451, 854], start=2)},
    **{Board(k, 4): total for k, total in enumerate([44, 246, 905], start=2)},
    Board(6, 4): 5_625,  # Koyama and Lai 1993
    Board(7, 4): 11_228,  # Ville 2013
}

# The patterns left on 6 x 4 after one guess, for each of these replies, from Serkan Gur's table.
REPLIES = [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (2, 2), (3, 3)]
LEFT_AFTER = {
    "AABB": [256, 256, 96, 256, 208, 114, 20],
    "ABCD": [16, 152, 312, 108, 252, 96, 20],
}
