"""A match on the example game's rules."""

from dataclasses import replace

from mastermind.domain import game
from mastermind.domain.entrant import LatestRound, Totals, rank
from mastermind.domain.match import Match
from mastermind.domain.match_settings import MatchSettings
from mastermind.service.matches import MatchView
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
from mastermind.web.schemas import matches
from mastermind.web.schemas.games import GameReply

ENTRANT_KEY = "Pn2yKf6JuE9cRz3SaG0xWb"
MATCH = replace(
    Match.start(MatchSettings(SECRET.rules, show_replies=True), False, "", NOW),
    id="Hs8bNq3LxV6mDy1CfZ5tUa",
)
ENTRANT = MATCH.admit("Zoë", ENTRANT_KEY, seated=[])
PLAYING = ENTRANT._replace(rounds_taken=1)
ROUND = game.Round(MATCH.id, ENTRANT.seat, 1)


def match_calls() -> Calls:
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
