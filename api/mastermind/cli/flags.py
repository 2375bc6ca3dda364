"""The flags of the commands that play. The domain parses and checks their values."""

from argparse import ArgumentParser, _ArgumentGroup

CLASSIC_LETTERS, CLASSIC_LENGTH, CLASSIC_GUESSES = 6, 4, 10
CLASSIC_BY_DEFAULT = f"By default, {CLASSIC_LETTERS} letters and a pattern of {CLASSIC_LENGTH}."
RACE_MINUTES = 60


def add_board_flags(parser: ArgumentParser, note: str) -> _ArgumentGroup:
    board = parser.add_argument_group("settings", note)
    board.add_argument("--number-of-letters", metavar="N", help="how many different letters")
    board.add_argument("--pattern-length", metavar="N", help="how many letters the pattern has")
    board.add_argument("--letters", metavar="L", help="your own, such as RGBYOP or 0-9")
    board.add_argument(
        "--no-repeats",
        dest="allow_repeats",
        action="store_const",
        const=False,
        help="no letter may occur twice",
    )
    board.add_argument(
        "--repeats-in-guesses",
        dest="allow_repeats_in_guesses",
        action="store_const",
        const=True,
        help="with --no-repeats: except in a guess",
    )
    return board


def add_rule_flags(
    parser: ArgumentParser, note: str = "The first two are asked for unless given."
) -> None:
    rules = add_board_flags(parser, note)
    rules.add_argument("--max-guesses", metavar="N", help="the game is lost after so many")
    rules.add_argument(
        "--hard-mode", action="store_const", const=True, help="guesses must fit every reply"
    )


def add_contest_flags(parser: ArgumentParser) -> None:
    """Add the settings of a game that is scored, and so needs a guess limit."""
    add_rule_flags(parser, f"{CLASSIC_BY_DEFAULT} A game has {CLASSIC_GUESSES} guesses.")
    parser.set_defaults(max_guesses=str(CLASSIC_GUESSES))


def add_play_flags(parser: ArgumentParser) -> None:
    puzzle = parser.add_mutually_exclusive_group()
    puzzle.add_argument("--pattern", metavar="P", help="this pattern instead of a random one")
    puzzle.add_argument("--seed", metavar="N", help="the pattern that this number stands for")
    puzzle.add_argument("--game", metavar="ID", help="resume this game; needs --server")
    puzzle.add_argument("--daily", action="store_true", help="today's puzzle; needs --server")
    puzzle.add_argument("--challenge", metavar="ID", help="a friend's challenge; needs --server")
    puzzle.add_argument("--match", metavar="ID", help="the rounds of a match; needs --server")
    puzzle.add_argument("--league", metavar="ID", help="today's game in a league; needs --server")
    seat = parser.add_mutually_exclusive_group()
    seat.add_argument("--player", metavar="NAME", help="your name, as the others see it")
    seat.add_argument("--key", metavar="KEY", help="your key, if you have a seat in the match")
    parser.add_argument("--owner-key", metavar="KEY", help="lets you start a match that waits")
    parser.add_argument("--server", metavar="URL", help="play against a service")
    parser.add_argument("--coach", action="store_true", help="show what remains, and a review")
    add_rule_flags(parser)


def add_race_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--server", metavar="URL", required=True, help="the service to race on")
    parser.add_argument("--player", metavar="NAME", help="your name in the race")
    parser.add_argument("--duel", action="store_true", help="each of two sets the other's pattern")
    parser.add_argument(
        "--same-patterns", action="store_true", help="one pattern for all, with the pegs hidden"
    )
    parser.add_argument(
        "--wait-for-owner", action="store_true", help="nobody plays until you press Enter"
    )
    parser.add_argument("--seats", metavar="N", help="how many can race, with you (2)")
    parser.add_argument("--rounds", metavar="N", help="how many patterns each must find (1)")
    parser.add_argument(
        "--minutes", metavar="N", default=RACE_MINUTES, help="the time limit (%(default)s)"
    )
    add_contest_flags(parser)


def add_arena_flags(parser: ArgumentParser) -> None:
    parser.add_argument("commands", metavar="COMMAND", nargs="+", help='ada.py, or "node ada.js"')
    parser.add_argument("--games", metavar="N", help="for each program: 100 by default, or all")
    parser.add_argument("--seed", metavar="N", help="the patterns of an earlier run")
    parser.add_argument("--timeout", metavar="SECONDS", help="for each guess: 5 by default")
    parser.add_argument("--jobs", metavar="N", help="games at once: by default, one for each core")
    add_table_flags(parser)
    add_rule_flags(parser, f"{CLASSIC_BY_DEFAULT} The guess limit follows the board.")


def add_report_flags(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the match's id")
    parser.add_argument("--server", metavar="URL", required=True, help="the service that has it")
    add_table_flags(parser)


def add_table_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--csv", metavar="FILE", help="also write the table for a spreadsheet")
    parser.add_argument("--no-grading", action="store_true", help="skip turns lost, to save time")


def add_puzzle_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--difficulty", metavar="D", default="medium", help="easy, medium (the default) or hard"
    )
    parser.add_argument("--seed", metavar="N", help="the puzzle that this number stands for")
    parser.add_argument("--json", action="store_true", help="write it with its solution and steps")
    parser.add_argument("--count", metavar="N", help="with --json: so many different puzzles")
    add_board_flags(parser, CLASSIC_BY_DEFAULT)
