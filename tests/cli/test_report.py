import codecs
import csv
import re
from math import sqrt
from statistics import fmean, stdev

import pytest

from mastermind import Game, Position
from mastermind.cli import pool
from mastermind.cli.report import grading
from mastermind.cli.report.spreadsheet import as_spreadsheet_text
from mastermind.storage.records import rounds as stored_rounds
from tests.calls import created, guess
from tests.races import Race

SMALL = {"number_of_letters": 3, "pattern_length": 3, "max_guesses": 8}


def coach(position):
    return position.hint().guess


def repeats_its_opening(position):
    """Optimal play, but for one guess that tells nothing new, and so costs exactly one turn."""
    return position.guesses[0].guess if len(position.guesses) == 1 else coach(position)


def resigns(position):
    return None


def ended_match(api, settings, strategies, rounds, **more):
    """Play a match with a strategy for each name. With None, the entrant never takes a round."""
    race = Race(api, **settings, **more, rounds=rounds, players=list(strategies))
    for player, strategy in strategies.items():
        for _ in range(rounds if strategy else 0):
            play(api, race.play(player), Position(**settings), strategy)
    if "leaves" in strategies:
        race.withdraw("leaves")
    race.end()
    return race


def play(api, game, position, strategy):
    while letters := strategy(position):
        reply = created(guess(api, game, letters))
        if reply["status"] != "in_progress":
            return
        position = position.after(
            letters, reply["correct_letters"], reply["letters_in_correct_place"]
        )
    api.post(f"{game}/resign")


def turns_to_solve(pattern):
    game = Game(**SMALL, pattern=pattern)
    while not game.is_over:
        game.guess(coach(game.position))
    return len(game.guesses)


@pytest.fixture
def report(command, sqlite_api, tmp_path):
    """Return what is printed, and the file's rows by name."""

    def run(race):
        file = tmp_path / "report.csv"
        said = command("report", race.id, "--server", sqlite_api.base_url, "--csv", file).out
        assert file.read_bytes().startswith(codecs.BOM_UTF8)
        with file.open(encoding="utf-8-sig", newline="") as rows:
            return said, {row["player"]: row for row in csv.DictReader(rows)}

    return run


def test_skill_is_shown_apart_from_luck(report, sqlite_api, monkeypatch):
    monkeypatch.setattr(stored_rounds, "PAGE_GAMES", 7)
    strategies = {"coach": coach, "slow": repeats_its_opening, "quitter": resigns, "absent": None}
    race = ended_match(sqlite_api, SMALL, strategies, rounds=10, same_patterns=True)
    said, rows = report(race)

    games = [game for page in race.pages() for game in page]
    turns = [len(game["guesses"]) for game in games if game["player"] == "coach"]
    optimum = fmean(map(turns_to_solve, Position(**SMALL).patterns()))

    def figures(player, *columns):
        return [float(text) if (text := rows[player][column]) else None for column in columns]

    assert list(rows)[:2] == ["coach", "slow"]
    assert figures("coach", "mean_turns", "standard_error", "optimum") == pytest.approx(
        [fmean(turns), stdev(turns) / sqrt(10), optimum], abs=1e-4
    )
    skill = "games", "graded_games", "mean_turns_lost"
    assert figures("coach", *skill) == [10, 10, 0]
    assert figures("slow", *skill) == pytest.approx(
        [10, 10, fmean(count > 1 for count in turns)], abs=1e-4
    )
    assert figures("quitter", *skill, "mean_turns") == [10, 0, None, 9]
    assert figures("absent", *skill, "mean_turns") == [0, 0, None, None]

    (line,) = [line for line in said.splitlines() if line.endswith("  coach")]
    rank, score, solved, _seconds, *rest = line.split()
    assert (rank, score, solved) == ("1", str(sum(turns)), "10")
    error = stdev(turns) / sqrt(10)
    assert rest == ["10", f"{fmean(turns):.3f}", f"{error:.3f}", "0.000", "10", "finished", "coach"]
    assert f"The optimum, over all patterns, is {optimum:.3f} turns." in said
    assert "leaves out 10 games" in said
    assert "~" not in said
    assert rows["coach"]["estimated"] == "false"


def test_it_shows_who_withdrew_or_was_cut_off_and_compares_the_rest(
    report, sqlite_api, monkeypatch
):
    monkeypatch.setattr(grading, "GAMES_A_BATCH", 5)
    monkeypatch.setattr(pool, "usable_cores", lambda: 1)  # each process takes long to start
    strategies = {"coach": coach, "quitter": resigns, "leaves": None, "absent": None}
    said, rows = report(ended_match(sqlite_api, SMALL, strategies, rounds=6, same_patterns=True))
    states = {player: row["state"] for player, row in rows.items()}
    assert states == {
        "coach": "finished",
        "quitter": "finished",
        "leaves": "withdrew",
        "absent": "cut_off",
    }
    assert " withdrew  leaves\n" in said
    assert " cut off  absent\n" in said
    assert rows["coach"]["graded_games"] == "6"  # with the quitter's, enough to start a grader
    assert re.search(r"pattern by pattern:\n +a real lead: .*: coach over quitter\n$", said)


def test_it_estimates_what_it_cannot_prove(report, sqlite_api):
    large = {"number_of_letters": 12, "pattern_length": 8, "max_guesses": 3}
    race = ended_match(sqlite_api, large, {"stuck": lambda _: "ABCDEFGH"}, rounds=1)
    said, rows = report(race)
    position = Position(**large)
    for turn in next(iter(race.pages()))[0]["guesses"]:
        position = position.after(
            "ABCDEFGH", turn["correct_letters"], turn["letters_in_correct_place"]
        )
    estimate = position.review().estimated_turns_lost
    assert float(rows["stuck"]["mean_turns_lost"]) == pytest.approx(estimate, abs=1e-4)
    assert f"  ~{estimate:.3f}  " in said
    assert "A ~ marks an estimate" in said
    assert "The optimum for these rules is not known." in said
    figures = "mean_turns", "standard_error", "optimum", "estimated"
    assert [rows["stuck"][column] for column in figures] == ["4.0", "", "", "true"]


def test_names_stay_text(report, sqlite_api):
    names = ["=1+1", "007", 'a,"b";=c', "小明 🎯", "שרה"]
    said, rows = report(ended_match(sqlite_api, SMALL, dict.fromkeys(names), rounds=1))
    assert set(rows) == {"'=1+1", "'007", *names[2:]}
    assert all(f"  {name}\n" in said for name in names)


@pytest.mark.parametrize(
    "name",
    [
        *("=A1", "+1", "-1", "@SUM(A1)", "\uff1d1", "1e5", "1/2", "٣", "(5)", ".5", "$5", "€5"),
        *("#N/A", "TRUE", "false", "MARCH1", "Sep 2", "'quoted"),
    ],
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_spreadsheet_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Zoë", "bot 7", "R2-D2", "May", "Marcus2", "Trueman", "🎯"])
def test_other_names_are_left_alone(name):
    assert as_spreadsheet_text(name) == name


def test_what_cannot_be_reported_gets_one_line_and_no_file(command, sqlite_api, tmp_path):
    def complaint(match):
        file = tmp_path / "report.csv"
        done = command("report", match, "--server", sqlite_api.base_url, "--csv", file)
        assert (done.out, file.exists()) == ("", False)
        return done.complaint

    assert "in progress" in complaint(Race(sqlite_api).id)
    assert "No match has this id" in complaint("A" * 22)


@pytest.mark.parametrize(("name", "cause"), [(".", "Cannot write"), ("bot.py", "not end in .csv")])
def test_a_wrong_file_is_refused_before_the_match_is_fetched(
    command, sqlite_api, tmp_path, name, cause
):
    (tmp_path / "bot.py").write_text("print('AA')")
    done = command("report", "A" * 22, "--server", sqlite_api.base_url, "--csv", tmp_path / name)
    assert cause in done.complaint
    assert (tmp_path / "bot.py").read_text() == "print('AA')"


def test_any_new_file_is_written_and_a_csv_file_is_replaced(command, sqlite_api, tmp_path):
    race = ended_match(sqlite_api, SMALL, {"Zoë": coach}, rounds=1)
    (tmp_path / "OLD.CSV").write_text("old")
    for file in tmp_path / "OLD.CSV", tmp_path / "new.txt":
        flags = "--server", sqlite_api.base_url, "--csv", file, "--no-grading"
        assert "turns lost" not in command("report", race.id, *flags).out
        assert '"Zoë"' in file.read_text("utf-8-sig")
