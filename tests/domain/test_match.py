"""The rules of a match, with no database: how it ends, who may leave, and who wins."""

from dataclasses import replace

import pytest

from mastermind.domain.account import Caller
from mastermind.domain.board import Board
from mastermind.domain.entrant import Entrant, Role, Totals
from mastermind.domain.game import Status
from mastermind.domain.keys import hash_key
from mastermind.domain.match import Match
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.match_standings import LatestRound, rank, winners
from mastermind.domain.names import name_key
from mastermind.domain.rules import Rules

RULES = Rules(Board(6, 4), max_guesses=5)
OWNER = "the owner's key"


def match_of(seated=2, done=0, has_roster=False, **settings):
    """A match that began at 0 and has until 1,000. Its counts came about at 0 too."""
    chosen = MatchSettings.choose(RULES, time_limit_seconds=1000, **settings)
    match = Match.create(chosen, has_roster, hash_key(OWNER), 0)
    return replace(match, progress=match.progress.after_activity(0, seated, done))


def entrant(seat, player, **fields):
    """Their key is their name."""
    return Entrant.new(seat, player, hash_key(player))._replace(**fields)


def solver(turns, seconds=1):
    totals = Totals(1, turns, 1, turns, seconds * 1_000_000)
    return {"rounds_taken": 1, "totals": totals}, LatestRound(Status.SOLVED, turns)


def stopped_at(turns, status=Status.LOST, **fields):
    return {"rounds_taken": 1, "totals": Totals(1, turns), **fields}, LatestRound(status, turns)


ABSENT = {}, LatestRound()
PLAYING = {"rounds_taken": 1}, LatestRound(Status.IN_PROGRESS, 2)
LEFT = stopped_at(1, Status.RESIGNED, withdrawn_by=Role.ENTRANT)
REMOVED = stopped_at(1, Status.RESIGNED, withdrawn_by=Role.OWNER, is_removed=True)


def removed_later(record):
    return record[0] | {"is_removed": True}, record[1]


ENDINGS = {
    "going": lambda progress: progress,
    "finished": lambda progress: progress.after_activity(1, finished=progress.seats),
    "owner": lambda progress: progress.stopped(1),
    "time_limit": lambda progress: progress.stopped(1000),
    "owner, not recorded": lambda progress: progress.stopped(1)._replace(end_reason=None),
    "time_limit, not recorded": lambda progress: progress.stopped(1000)._replace(end_reason=None),
}


def seats_of(ending, *records, **settings):
    """The match and its seats, for entrants called A, B, C and so on."""
    match = match_of(len(records), seats=len(records), **settings)
    match = replace(match, progress=ENDINGS[ending](match.progress))
    seats = [
        (entrant(seat, "ABCDEFG"[seat - 1], **fields), latest)
        for seat, (fields, latest) in enumerate(records, 1)
    ]
    return match, seats[::-1]


def test_ranks_go_by_score_then_time_and_equals_share_one():
    seated = seats_of(
        "going", ABSENT, solver(2, 9), solver(2, 4), solver(2, 4), solver(1, 60), PLAYING, rounds=2
    )
    assert [(line.rank, line.player, line.score, line.turns) for line in rank(*seated)] == [
        (1, "E", 7, 1),
        (2, "C", 8, 2),
        (2, "D", 8, 2),
        (4, "B", 8, 2),
        (5, "A", 12, 0),
        (5, "F", 12, 2),
    ]


@pytest.mark.parametrize(
    ("ending", "rounds", "record", "state"),
    [
        ("going", 1, ABSENT, "waiting"),
        ("going", 1, PLAYING, "playing"),
        ("going", 2, solver(3), "playing"),
        ("going", 1, solver(3), "finished"),
        ("going", 1, LEFT, "withdrew"),
        ("owner", 1, REMOVED, "withdrew"),
        ("owner", 1, stopped_at(5), "finished"),
        ("owner", 1, stopped_at(2, Status.RESIGNED), "finished"),
        ("owner", 1, stopped_at(4), "cut_off"),
        ("owner", 2, solver(3), "cut_off"),
        ("time_limit", 1, ABSENT, "cut_off"),
    ],
)
def test_states(ending, rounds, record, state):
    assert rank(*seats_of(ending, record, rounds=rounds))[0].state == state


@pytest.mark.parametrize(
    ("ending", "records", "names"),
    [
        ("going", [solver(3), PLAYING], ""),
        ("finished", [solver(4), solver(3)], "B"),
        ("finished", [solver(3), solver(3), solver(4)], "AB"),
        ("finished", [solver(3)], "A"),
        ("finished", [stopped_at(5), stopped_at(5)], ""),
        ("finished", [solver(3), LEFT], "A"),
        ("finished", [solver(3), REMOVED], ""),
        ("finished", [solver(3), solver(4), REMOVED], "A"),
        ("finished", [removed_later(solver(3)), solver(4), solver(5)], ""),
        ("finished", [removed_later(solver(3)), solver(3)], "B"),
        ("finished", [solver(3), removed_later(solver(4))], "A"),
        ("owner", [solver(3), removed_later(stopped_at(1)), solver(4)], ""),
        ("time_limit", [ABSENT, stopped_at(5)], ""),
        ("time_limit", [ABSENT, solver(5)], "B"),
        ("owner", [solver(3), stopped_at(1)], ""),
        ("owner", [solver(3), solver(4)], "A"),
        ("owner, not recorded", [solver(3), stopped_at(1)], ""),
        ("time_limit, not recorded", [solver(3), stopped_at(1)], "A"),
    ],
)
def test_winners(ending, records, names):
    assert sorted(one.player for one in winners(*seats_of(ending, *records))) == list(names)


@pytest.mark.parametrize(
    ("seated", "done", "ends_at"),
    [(1, 1, 1000), (2, 0, 1000), (2, 1, 90), (3, 1, 1000), (3, 2, 90), (4, 2, 90), (4, 4, 90)],
)
def test_the_idle_limit_runs_once_half_of_two_or_more_have_withdrawn(seated, done, ends_at):
    assert match_of(seated, done, seats=5, idle_limit_seconds=90).progress.ends_at == ends_at
    assert match_of(seated, done, seats=5).progress.ends_at == 1000


def test_the_deadline_follows_activity_but_never_passes_the_time_limit():
    running = match_of(2, 1, seats=3, idle_limit_seconds=90).progress
    assert running.after_activity(50).ends_at == 140
    assert running.after_activity(50).after_activity(49).ends_at == 140
    assert running.after_activity(950).ends_at == 1000
    assert running.after_activity(50, seated=1).ends_at == 1000
    assert running.after_activity(50, seated=-1).ends_at == 1000
    assert (running.is_overdue(89.9), running.is_overdue(90)) == (False, True)


def test_when_and_why_it_ends():
    running = match_of(2, 1, idle_limit_seconds=90).progress
    ended = [
        running.after_activity(10, finished=1),
        running.stopped(10),
        running.stopped(5000),
        running.after_activity(950).stopped(5000),
    ]
    assert [(progress.ended_at, progress.end_reason) for progress in ended] == [
        (10, "finished"),
        (10, "owner"),
        (90, "idle"),
        (1000, "time_limit"),
    ]
    assert not match_of(2, 2, seats=3).progress.is_over


def test_an_entrant_is_done_with_their_last_round_only():
    match = match_of(rounds=2)
    for taken in (0, 1):
        zoe = entrant(1, "Zoë", rounds_taken=taken, totals=Totals(rounds_ended=taken))
        game = match.start_round(zoe, None, 1)
        assert match.progress.after_move(game).entrants_done == 0
        assert match.progress.after_move(game.resign(2)).entrants_done == taken


@pytest.mark.parametrize(
    ("settings", "own_rounds", "rival_s_rounds", "frees_seat"),
    [
        ({}, 0, 1, True),
        ({}, 1, 0, False),
        ({"has_roster": True, "seated": 0}, 0, 0, False),
        ({"duel": True}, 0, 0, True),
        ({"duel": True}, 0, 1, False),
    ],
)
def test_when_a_withdrawal_frees_the_seat(settings, own_rounds, rival_s_rounds, frees_seat):
    seated = [
        entrant(1, "Zoë", rounds_taken=own_rounds),
        entrant(2, "Kai", rounds_taken=rival_s_rounds),
    ]
    withdrawal = match_of(**settings).withdraw(Caller("Zoë"), None, seated, 1)
    counts = withdrawal.progress.entrants_seated, withdrawal.progress.entrants_done
    assert (withdrawal.frees_seat, counts) == (frees_seat, (1, 0) if frees_seat else (2, 1))


@pytest.mark.parametrize(
    ("has_roster", "key", "roster"),
    [(False, OWNER, ["Zoë"]), (False, "Kai", ["Kai", "Zoë"]), (True, OWNER, ["Kai", "Zoë"])],
)
def test_a_rematch_of_open_seats_does_not_reseat_someone_who_left(has_roster, key, roster):
    match = match_of(0, has_roster=has_roster, seats=3)
    ended = replace(match, progress=match.progress.stopped(1))
    seated = [entrant(1, "Kai", withdrawn_by=Role.ENTRANT), entrant(3, "Zoë", rounds_taken=1)]
    again, reseated = ended.rematch(seated, Caller(key), open_seats=False, now=2)
    assert reseated == [entrant(seat, player) for seat, player in enumerate(roster, 1)]
    assert again.progress.seats == again.progress.entrants_seated == len(roster)


@pytest.mark.parametrize(
    ("named", "shared"),
    [
        ({}, False),
        ({"show_replies": True}, False),
        ({"same_patterns": True}, True),
        ({"same_patterns": None}, False),
    ],
)
def test_patterns_are_shared_only_if_asked(named, shared):
    assert MatchSettings.choose(RULES, **named).same_patterns is shared


def test_names_must_differ_by_more_than_case_and_spacing():
    alike = ["Ann Lee", "AnnLee", "ann  lee", "A n n\u00a0L\u200bee", "\uff21nn\u3000Lee"]
    assert len({name_key(name) for name in alike}) == 1
    assert name_key("Ann-Lee") != name_key("Ann Lee")
