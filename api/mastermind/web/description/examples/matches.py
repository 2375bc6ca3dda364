"""A match on the example game's rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mastermind.domain import game
from mastermind.domain.account import Caller
from mastermind.domain.entrant import Entrant, Role, Totals
from mastermind.domain.match import Match
from mastermind.domain.match_settings import MatchSettings
from mastermind.domain.match_standings import LatestRound
from mastermind.service.matches import MatchView, Part
from mastermind.storage.records.rounds import Page
from mastermind.web.description.examples.games import (
    NEW,
    NOW,
    OWNER_KEY,
    PLAYED,
    SECRET,
    SETTINGS,
    TURN,
    Calls,
)
from mastermind.web.routes.qr_codes import QrCode
from mastermind.web.schemas import matches
from mastermind.web.schemas.games import Game

ENTRANT_KEY = "Pn2yKf6JuE9cRz3SaG0xWb"
MATCH = replace(
    Match.create(MatchSettings.choose(SECRET.rules, show_replies=True), False, "", NOW),
    id="Hs8bNq3LxV6mDy1CfZ5tUa",
)
INVITATION = f"https://a.example/#race={MATCH.id}"
ENTRANT = MATCH.admit("Zoë", ENTRANT_KEY, pattern=None, seated=[])
PLAYING = ENTRANT._replace(rounds_taken=1)
ROUND = game.Round(MATCH.id, ENTRANT.seat, 1)
MATCH_MISTAKES: list[Callable[[], object]] = [
    partial(MATCH.admit, "ZOË", ENTRANT_KEY, None, [ENTRANT]),
    partial(MATCH.start_round, PLAYING, 2, NOW),
    partial(MATCH.check_over, "read its games"),
]


def shown(match: Match, entrant: Entrant, latest: LatestRound) -> matches.Match:
    return matches.Match.of(MatchView.of(match, [(entrant, latest)]))


def match_calls() -> Calls:
    new = MatchView.of(MATCH, [])
    latest = LatestRound(PLAYED.status, PLAYED.turns, [TURN.score])
    going = shown(MATCH, PLAYING, latest)
    over = replace(MATCH, progress=MATCH.progress.stopped(NOW + 45))
    lost = PLAYED._replace(round=ROUND._replace(match_is_over=True), player="Zoë").forfeit(NOW + 45)
    done = PLAYING._replace(totals=Totals.of_round(lost))
    withdrawn = done._replace(withdrawn_by=Role.OWNER, is_removed=True)
    again, roster = over.rematch([ENTRANT], Caller(ENTRANT_KEY), open_seats=False, now=NOW + 60)
    again = replace(again, id="Tg5rBw8XqA1nLk4VdH7eMc")
    return {
        "create_match": (
            SETTINGS | {"show_replies": True},
            matches.OwnedMatch.of(new, owner_key=OWNER_KEY, entrants=None),
        ),
        "get_match": (None, going),
        "watch_match": (None, going),
        "get_seat": (None, matches.Seat.of(Part(False, PLAYING, NEW.id))),
        "join_match": (
            {"player": "Zoë"},
            matches.Entrant(player="Zoë", entrant_key=ENTRANT_KEY),
        ),
        "take_round": ({"round": 1}, Game.of(NEW._replace(round=ROUND, player="Zoë"))),
        "export_match": (None, matches.ExportedGames.of(Page([(lost, [TURN])], None))),
        "withdraw_from_match": ({"player": "Zoë"}, shown(MATCH, withdrawn, latest)),
        "start_match": (None, shown(MATCH, ENTRANT, LatestRound(replies=[]))),
        "end_match": (None, shown(over, done, latest._replace(status=lost.status))),
        "start_rematch": ({"open": False}, shown(again, roster[0], LatestRound(replies=[]))),
        "delete_match": (None, None),
        "make_qr_code": ({"text": INVITATION}, QrCode.of(INVITATION)),
    }
