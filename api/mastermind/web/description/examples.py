"""The OpenAPI examples. The domain code produces them, so they cannot drift from the rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache
from typing import Any

from mastermind.coach.answers import Grade, Hint, Remaining, Review, TurnReview
from mastermind.domain import challenge, game, refusals
from mastermind.domain.board import NUMBER_OF_LETTERS, Board
from mastermind.domain.entrant import LatestRound, Totals, rank
from mastermind.domain.match import Match
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.refusals import Refusal
from mastermind.domain.rules import MAX_GUESSES, Rules
from mastermind.domain.secret import Secret
from mastermind.service.matches import MatchView
from mastermind.storage.records.rounds import Page
from mastermind.web.reading.body import parse
from mastermind.web.replies import problems
from mastermind.web.routes.health import Health
from mastermind.web.schemas import matches
from mastermind.web.schemas.challenges import ChallengeReply, OwnedChallenge, ResultsReply
from mastermind.web.schemas.games import GameReply, Guess, GuessResultReply, HistoryReply

NOW = datetime(2026, 12, 25, 9, 30, tzinfo=UTC).timestamp()
SETTINGS = {"number_of_letters": 6, "pattern_length": 4, "max_guesses": 10}
SECRET = Secret(Rules(Board(6, 4), 10), False, "FACE", "5be1c07a94d3f2688c0e7b1fa2d94c36")
NEW = game.GameState("q3Vx8Zk1RfyT0mLwB7dHsA", SECRET, NOW, NOW)
PLAYED, TURN = NEW.play("AABB", NOW + 20)
RESIGNED = PLAYED.resign(NOW + 45)
CHALLENGE = challenge.Challenge("Jm4tYc9NeU2pXa6GzK0vRw", SECRET, NOW)
OWNER_KEY, ENTRANT_KEY = "Wd7hQe1sLb5ZnC3oUi8fTg", "Pn2yKf6JuE9cRz3SaG0xWb"
MATCH = replace(
    Match.start(MatchSettings(SECRET.rules, show_replies=True), False, "", NOW),
    id="Hs8bNq3LxV6mDy1CfZ5tUa",
)
ENTRANT = MATCH.admit("Zoë", ENTRANT_KEY, seated=[])
PLAYING = ENTRANT._replace(rounds_taken=1)
ROUND = game.Round(MATCH.id, ENTRANT.seat, 1)

# The coach's answers for that game, written out. A test checks them against the coach.
BEFORE = Remaining.exactly(1296)
AFTER = Remaining.exactly(256)
HINT = Hint(guess="ACCD", optimal=True, remaining=AFTER, can_win=True, win_chance=1.0)
REVIEWED = TurnReview(
    turn=1,
    guess=TURN.guess,
    consistent=True,
    contradicts_turn=None,
    remaining_before=BEFORE,
    remaining_after=AFTER,
    coach_guess="AABC",
    turns_lost=77 / 1296,
    expected_bits=2.885102174947102,
    coach_expected_bits=3.043697981955921,
    grade=Grade.GOOD,
    chance_lost=0.0,
    estimated=False,
)
REVIEW = Review(turns=(REVIEWED,), turns_lost=REVIEWED.turns_lost, costliest_turn=1)


def example_calls() -> dict[str, tuple[dict[str, Any] | None, object]]:
    """Return an example request body and reply for each operation id."""
    scored = {name: value for name, value in TURN._asdict().items() if name != "turn"}
    position = SETTINGS | {"guesses": [scored]}
    joined = NEW._replace(challenge_id=CHALLENGE.id, player="Zoë")
    daily = ChallengeReply.of(CHALLENGE._replace(day=date(2026, 12, 25)))
    scoreboard = [
        challenge.ScoreboardLine("Zoë", 4, 73.208114),
        challenge.ScoreboardLine("Kai", 5, 41.950372),
    ]
    results = ResultsReply.of(challenge.Results(4, 1, 0, {4: 1, 5: 1}, scoreboard))
    return example_match_calls() | {
        "create_game": (SETTINGS, GameReply.of(NEW)),
        "play_guess": ({"guess": TURN.guess}, GuessResultReply.of(PLAYED.outcome(TURN))),
        "get_game": (None, GameReply.of(PLAYED, [TURN])),
        "list_guesses": (None, HistoryReply(guesses=Guess.of_turns([TURN]), status=PLAYED.status)),
        "resign_game": (None, GameReply.of(RESIGNED, [TURN])),
        "delete_game": (None, None),
        "get_remaining": (None, AFTER),
        "get_hint": (None, HINT),
        "get_review": (None, REVIEW),
        "suggest_guess": (position, HINT),
        "review_position": (position, REVIEW),
        "create_challenge": (
            SETTINGS,
            OwnedChallenge.of(CHALLENGE, owner_key=OWNER_KEY),
        ),
        "get_challenge": (None, ChallengeReply.of(CHALLENGE)),
        "join_challenge": ({"player": joined.player}, GameReply.of(joined)),
        "get_results": (None, results),
        "watch_results": (None, results),
        "delete_challenge": (None, None),
        "get_daily": (None, daily),
        "get_daily_by_date": (None, daily),
        "get_health": (None, Health(status="ok")),
    }


def example_match_calls() -> dict[str, tuple[dict[str, Any] | None, object]]:
    new = MatchView(MATCH, [], [])
    latest = LatestRound(1, [TURN.score])
    going = MatchView(MATCH, [ENTRANT.player], rank(MATCH.settings, [(PLAYING, latest)]))
    over = replace(MATCH, progress=MATCH.progress.ended(NOW + 45))
    lost = PLAYED._replace(round=ROUND._replace(match_is_over=True), player="Zoë").forfeit(NOW + 45)
    done = PLAYING._replace(totals=Totals.of_round(lost))
    ended = MatchView(over, [ENTRANT.player], rank(MATCH.settings, [(done, latest)]))
    again, roster = over.rematch([ENTRANT], NOW + 60)
    waiting = rank(again.settings, [(roster[0], LatestRound(0, []))])
    rematch = MatchView(replace(again, id="Tg5rBw8XqA1nLk4VdH7eMc"), [ENTRANT.player], waiting)
    return {
        "create_match": (
            SETTINGS | {"show_replies": True},
            matches.OwnedMatch.of(new, owner_key=OWNER_KEY, entrants=None),
        ),
        "get_match": (None, matches.MatchReply.of(going)),
        "watch_match": (None, matches.MatchReply.of(going)),
        "join_match": (
            {"player": "Zoë"},
            matches.EntrantReply(player="Zoë", entrant_key=ENTRANT_KEY),
        ),
        "take_round": ({"round": 1}, GameReply.of(NEW._replace(round=ROUND, player="Zoë"))),
        "export_match": (None, matches.ExportedGames.of(Page([(lost, [TURN])], None))),
        "end_match": (None, matches.MatchReply.of(ended)),
        "start_rematch": (None, matches.MatchReply.of(rematch)),
        "delete_match": (None, None),
    }


def refusal_of(mistake: Callable[..., object], *arguments: object) -> Refusal:
    try:
        mistake(*arguments)
    except Refusal as refusal:
        return refusal
    raise AssertionError(f"{mistake} refused nothing")


@cache
def example_refusals() -> dict[str, Refusal]:
    """Return an example refusal for each error code."""
    found = [
        refusal_of(parse, b"{guess: ABCD}"),
        refusal_of(NUMBER_OF_LETTERS.read, 16),
        refusal_of(NEW.play, "ABCZ", NOW),
        refusal_of(NEW.play, "ABC", NOW),
        refusal_of(Board(6, 4, allow_repeats=False).check, "AABC"),
        refusal_of(PLAYED.replay, TURN, "CCDD"),
        refusal_of(RESIGNED.play, "FACE", NOW),
        refusal_of(NEW._replace(turns=MAX_GUESSES.most).play, "FACE", NOW),
        refusal_of(PLAYED.play, "FACE", NOW, (), 1),
        refusal_of(Rules(Board(6, 4), hard_mode=True).legal_guesses([TURN]).check, "CCDD"),
        refusal_of(MATCH.admit, "ZOË", ENTRANT_KEY, ["zoë"]),
        refusal_of(MATCH.start_round, PLAYING, 2, NOW),
        refusal_of(MATCH.check_over, "read its games"),
        refusals.ContradictoryFeedback(2, suspects=(1, 2)),
        *(kind() for kind in problems.STATUSES if hasattr(kind, "sentence")),
    ]
    return {refusal.code: refusal for refusal in found}
