import re

import pytest

from mastermind import Game, Position, Remaining
from mastermind.cli.solve.dialogue import PROMPT
from mastermind.cli.terminal import keyboard
from mastermind.cli.terminal.wording import count_as_text
from tests.servers import ROOT, mastermind

CLASSIC = "--number-of-letters 6 --pattern-length 4"
DIGITS = "--letters 012345 --pattern-length 4"


@pytest.fixture
def solve(person):
    """The lines that `solve` says, without its prompts."""

    def run(*lines, flags=CLASSIC):
        return person(lines, "solve", *flags.split()).out.replace(PROMPT, "").strip().splitlines()

    return run


def test_it_asks_for_the_settings_and_reads_a_pipe():
    done = mastermind("solve", typed="6\r\n4\r\n4 0\r\n".encode("utf-16"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (
        "Number of different letters: Pattern length: Try AABC (1,296 patterns remain)\n"
        "In place (black), elsewhere (white): Solved in 1 turn: AABC\n"
    )


@pytest.mark.parametrize(
    "pegs",
    [
        *("1 2", "1,2", "1b2w", "1A2B", "1a 2b", "2w1b", "(1, 2)", "1\t2", "1;2", "1/2", "1B2C"),
        *(
            "1 black, 2 white",
            "1 bull 2 cows",
            "1-2",
            "+1 -2",
            "1 in place, 2 elsewhere",
            "\uff11\uff0c\uff12",
        ),
        *("AABC 1 2", "a a b c: 1b2w", "AABC: one bull and two cows!", "AABC black 1 white 2"),
        *("1 bull and 2 cows.", "b=1, w=2", "Cows: 2, bulls: 1", "2 white pegs & 1 black peg"),
        "correct letters: 3, letters in correct place: 1",
    ],
)
def test_each_way_to_write_one_black_and_two_white(solve, pegs):
    assert solve(pegs)[1].endswith(" (84 patterns remain)")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("1 cow", "0 in place, 1 elsewhere"),
        ("2 bulls.", "2 in place, 0 elsewhere"),
        ("no bulls, 3 cows", "0 in place, 3 elsewhere"),
        ("0 0 1 2 1 white", "0 in place, 1 elsewhere"),
    ],
)
def test_a_count_that_is_not_named_is_zero(solve, line, meant):
    assert solve(line, "undo", flags=DIGITS)[2] == f"Took back turn 1: 0012 got {meant}"


def test_the_lines_of_play_are_replies(solve):
    assert solve("correct") == ["Try AABC (1,296 patterns remain)", "Solved in 1 turn: AABC"]


@pytest.mark.parametrize(
    "line",
    [
        "0012 1 2",
        "0 0 1 2 1 2",
        "[0,0,1,2] 1A2B",
        '"0012","1","2"',
        "00 12, 1 2",
        "0;0;1;2;1;2",
        "0012 +1 -2",
        "0012,1.0,2.0",
    ],
)
def test_an_own_guess_of_digits_is_told_from_its_pegs(solve, line):
    assert solve(line, "undo", flags=DIGITS)[2] == (
        "Took back turn 1: 0012 got 1 in place, 2 elsewhere"
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("12", "Give two numbers"),
        ("2B", "Give two numbers"),
        ("1.2", "Give two numbers"),
        ("-1 2", "Give two numbers"),
        ("0001 1", "If 0001 is your guess, give two numbers after it"),
        ("4 5 0 1 +1", "If 4501 is your guess"),
        ("4501", "If 4501 is your guess"),
        ("[1 2 11] 1 2", '"11"'),
        ("1,2,11,1,2", '"11"'),
        (",", "Give two numbers"),
        ("1 2 0", "The guess has 1 digit"),
        ("3 2", "has 3 in place, 2 elsewhere, but the pattern has only 4"),
        ("3 1", "No guess can get the reply of turn 1, 3 in place, 1 elsewhere"),
        ("correct letters: 1, letters in correct place: 2", "No guess can get"),
        ("1 2 11 12 1 2", '"11"'),
        ("0129 1 2", 'The guess has "9"'),
        ("\x1b[2J", '"\\x1b[2J"'),
        ("undo", "no turn to take back"),
        ("fix 1 0 0", "no turn to correct"),
    ],
)
def test_a_mistake_is_explained_and_costs_nothing(solve, line, advice):
    first, refusal, last = solve(line, "4 0", flags=DIGITS)
    assert advice in refusal
    assert last == f"Solved in 1 turn: {first.split()[1]}"


@pytest.mark.parametrize("line", ["456 +1", "456 0", "4 5 6 1", "456 1b", "456", "fix 1 456 0"])
def test_a_short_guess_of_digits_is_not_counted_as_pegs(solve, line):
    said = solve("012 0 0", line, flags="--letters 0123456789 --pattern-length 3")
    assert said[2].startswith("If 456 is your guess, give two numbers after it")


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["6", "4", "AABB 1 0", "", "CDEF x y", "0 3"], "Line 5: Give two numbers"),
        (["six", "4", "1 0"], "Line 1: The number of different letters must be"),
        (["6", "4", "AAAA 3 0", "BBBB 2 0", "1 0"], "Line 4: No pattern fits"),
        (["6", "4", "AAAA 3 0", "BBBB 2 0"], "Line 4: No pattern fits"),
    ],
)
def test_a_pipe_stops_before_its_replies_can_shift(typing, lines, complaint):
    done = typing(lines, "solve")
    assert done.complaint.startswith(f"mastermind: {complaint}")
    assert done.out.count("Try ") <= 2


def test_a_pipe_may_correct_a_contradiction(typing):
    done = typing(["6", "4", "AAAA 3 0", "BBBB 2 0", "fix 2 1 0", "AAAB 4 0"], "solve")
    assert (done.complaint, done.out.endswith("Solved in 3 turns: AAAB\n")) == (None, True)


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("--letters RGBYOP --pattern-length 4", {"letters": "RGBYOP", "pattern_length": 4}),
        (
            "--letters 01234 --pattern-length 3 --no-repeats --hard-mode",
            {"letters": "01234", "pattern_length": 3, "allow_repeats": False, "hard_mode": True},
        ),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_it_solves_a_board(command, monkeypatch, capsys, flags, settings, seed):
    board = Game(**settings, seed=seed)

    def pegs():
        while True:
            reply = board.guess(re.findall(r"Try (\w+)", capsys.readouterr().out)[-1])
            yield f"{reply.letters_in_correct_place} {reply.letters_elsewhere}"

    monkeypatch.setattr(keyboard, "piped_lines", pegs)
    said = command("solve", *flags.split()).out
    assert re.fullmatch(f"Solved in {len(board.guesses)} turns?: {board.pattern}\n", said)


def test_why_explains_the_replies_and_the_suggestion(solve):
    position = Position(6, 4).after("AABB", 0, 0)
    assert solve("AABB 0 0", "why")[2:] == [
        '- ("Right" means in place or elsewhere.) AABB has nothing right, so A and B are out.',
        "Still possible in each position: [CDEF] [CDEF] [CDEF] [CDEF]",
        "Nothing more is certain yet.",
        f"Try {position.hint().guess}. {position.hint().reason}",
    ]


def test_undo_goes_back_to_the_same_question(solve):
    first, second, _, _, second_again, _, first_again = solve("1 2", "1 1", "undo", "undo")
    assert (first_again, second_again) == (first, second)


CLASH = ("AAAA 3 0", "CCCC 0 0", "BBBB 2 0")


def test_an_impossible_reply_names_the_suspects(solve):
    assert solve(*CLASH)[3:] == [
        "No pattern fits the replies. One of these is probably wrong:",
        "  turn 1: AAAA got 3 in place, 0 elsewhere",
        "  turn 3: BBBB got 2 in place, 0 elsewhere",
        "Give the pegs of BBBB (turn 3) again, or correct another turn with fix TURN BLACK WHITE.",
    ]


@pytest.mark.parametrize(
    ("correction", "left"),
    [
        ("1 0", "4 patterns remain: AAAB AABA ABAA BAAA"),
        ("fix 1 2 0", "6 patterns remain: AABB ABAB ABBA BAAB BABA BBAA"),
        ("fix 3 DDDD 1b0w", "4 patterns remain: AAAD AADA ADAA DAAA"),
        ("undo", "16 patterns remain"),
    ],
)
def test_one_turn_can_be_corrected_and_the_others_stay(solve, correction, left):
    assert solve(*CLASH, "fix 1 2", "fix 9 1 2", correction)[-1].endswith(f"({left})")


def test_a_correction_in_hard_mode_keeps_the_later_turns_and_gives_a_legal_guess(solve):
    said = solve("AAAA 2 0", "CCCC 0 0", "AABB 3 0", "fix 1 3 0", flags=f"{CLASSIC} --hard-mode")
    assert said[2].startswith("In hard mode a guess must fit every reply")
    assert re.fullmatch(r"Try (AAAB|AABA) \(2 patterns remain: AAAB AABA\)", said[-1])


def test_the_last_guess_ends_it_unless_its_reply_is_impossible(solve):
    said = solve("AAAA 2 1", "3 0", "unread", flags=f"{CLASSIC} --max-guesses 1")
    assert said[1].startswith("No pattern fits")
    assert said[-1] == "No guesses are left (20 patterns remain)."


def test_help_shows_the_turns_and_quit_leaves(solve):
    assert solve("1 2", "help", "quit", "4 0")[-1] == "turn 1: AABC got 1 in place, 2 elsewhere"


def test_a_bad_flag_gets_one_line_before_any_question(typing):
    done = typing([], "solve", "--letters", "RGBB")
    assert done.out == ""
    assert done.complaint == 'mastermind: The letters have "B" twice; give each one once.'


def test_the_dialogues_in_the_docs(typing):
    """In a `terminal` block, `...` stands for any text."""
    page = (ROOT / "docs/terminal.md").read_text("utf-8")
    dialogues = re.findall(r"```terminal\n\$ mastermind (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(dialogues) == 3
    answered = re.compile(r"(?m)^(> |Number.*?: |Pattern length: |In place.*?: )(.*)\n")
    for arguments, shown in dialogues:
        typed = [answer for _, answer in answered.findall(shown)]
        expected = ".*".join(map(re.escape, answered.sub(r"\1", shown).split("...")))
        said = typing(typed, *arguments.split()).out
        assert re.fullmatch(expected, said, re.DOTALL), said


def test_a_board_too_large_to_count_shows_the_estimate(solve):
    remaining = Position(12, 8).after("AABBCCDD", 3, 1).after("EEFFGHAB", 4, 1).remaining()
    said = solve("AABBCCDD 1 2", "EEFFGHAB 1 3", flags="--number-of-letters 12 --pattern-length 8")
    assert remaining.estimated_bits < remaining.bits - 1
    assert f"(about {2**remaining.estimated_bits / 1e6:.1f} x 10^6 patterns remain)" in said[-1]


@pytest.mark.parametrize(
    ("remaining", "text"),
    [
        (Remaining(None, 100, True, 100), "about 1.3 x 10^30"),
        (Remaining(None, 30, False, 25), "about 3.4 x 10^7"),
        (Remaining(None, 10, False, 10), "at most 1,024"),
    ],
)
def test_an_estimate_is_told_from_a_bound(remaining, text):
    assert count_as_text(remaining) == text
