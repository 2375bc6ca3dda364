"""How many turns the hints take."""

from benchmarks.coach.play import Record, play_board
from benchmarks.coach.plot import keep_for_plot
from benchmarks.coach.report import SLOWEST_HINT_SECONDS, name, report, report_times
from mastermind.domain.board import Board
from mastermind.domain.rules import Rules
from tests.coach.games import lock
from tests.coach.published import LARGER_OPTIMAL_TOTALS, OPTIMAL_TOTALS, OPTIMAL_UNDER_RULES

MOST_GUESSES = {
    **OPTIMAL_TOTALS,
    **LARGER_OPTIMAL_TOTALS,
    Board(8, 5): 178_600,
    Board(14, 4): 257_835,
}
GAMES_AND_MOST_TURNS = {
    Board(12, 8): (200, 8.8),
    Board(15, 15, allow_repeats=False): (50, 19),
    Board(15, 20): (50, 22),
    Board(15, 100): (10, 155),
}
PLOTTED = Board(6, 4), Board(8, 5), Board(14, 4)


def exhaustive() -> None:
    """Every pattern of each board."""
    for board, most in MOST_GUESSES.items():
        record = play_board(Rules(board))
        report(name(board), _in_words(record), record.total <= most, f"{most:,}")
        if board.size > 1_000:
            report_times("  a hint", record.seconds, 0.25)
        if board in PLOTTED:
            keep_for_plot(board, record)


def rules() -> None:
    """Every pattern, under a guess limit, in hard mode, and with repeats only in guesses."""
    for each, (solved, total) in OPTIMAL_UNDER_RULES.items():
        record = play_board(each)
        met = (each.board.size - record.lost, record.total, record.unproven) == (solved, total, 0)
        report(name(each), _in_words(record), met, f"{solved:,} solved, {total:,}, all proven")
    for board in LARGER_OPTIMAL_TOTALS:
        for each in Rules(board, hard_mode=True), Rules(board, max_guesses=5):
            report(name(each), _in_words(play_board(each)))
    for board in lock(10, 3), lock(10, 4):
        report(name(board), _in_words(play_board(Rules(board))))


def sampled() -> None:
    """Seeded games on boards that are too large to play every pattern."""
    for board, (games, most) in GAMES_AND_MOST_TURNS.items():
        record = play_board(Rules(board), games)
        figure = f"{record.mean:.2f} ± {record.standard_error:.2f}, at most {max(record.turns)}"
        report(f"{name(board)}, {games} games", figure, record.mean <= most, str(most))
        report_times("  a hint", record.seconds, SLOWEST_HINT_SECONDS)
        keep_for_plot(board, record)


def _in_words(record: Record) -> str:
    hints = len(record.seconds)
    return (
        f"{record.turns.total() - record.lost:,} solved, {record.total:,} guesses, "
        f"{record.mean:.4f} a game, at most {max(record.turns)}; "
        f"{hints - record.unproven:,} of {hints:,} hints proven"
    )
