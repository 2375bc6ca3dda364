"""A service on which the tests' usual first guesses never win by chance."""

from mastermind.cli.main import main
from mastermind.domain.board import Board
from tests.forked import ForkedService

USUAL_GUESSES = {"AAAA", "AAAB", "AABB", "ABCD", "CCDD"}


def main_without_lucky_wins():
    draw = Board.draw

    def draw_another(board):
        pattern = draw(board)
        while pattern in USUAL_GUESSES and board.size > len(USUAL_GUESSES):
            pattern = draw(board)
        return pattern

    Board.draw = draw_another
    return main()


class UnluckyService(ForkedService):
    main = staticmethod(main_without_lucky_wins)
