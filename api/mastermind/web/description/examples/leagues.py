"""A league on the example game's rules."""

from dataclasses import replace

from mastermind.domain.league import League
from mastermind.domain.league_standings import Calendar, DayState, Period, Standing
from mastermind.service.leagues import LeagueView
from mastermind.web.description.examples.games import NEW, NOW, OWNER_KEY, SECRET, SETTINGS, Calls
from mastermind.web.schemas import leagues
from mastermind.web.schemas.games import Game

LEAGUE = replace(
    League.create(SECRET.rules, "The office", "Europe/Paris", OWNER_KEY, None, NOW),
    id="Lw6cEr1YhB9kSd3QzN7fVo",
)


def league_calls() -> Calls:
    calendar = Calendar.of(LEAGUE, Period.WEEK, None, NOW)
    new = LeagueView(LEAGUE, Period.WEEK, calendar, [calendar.today], [], True, None, None)
    zoe = Standing(1, "Zoë", 7, 1, 1, 4.0, 1, DayState.DONE, left=False)
    kai = Standing(2, "Kai", 0, 0, 0, None, 0, DayState.PLAYING, left=False)
    played = new._replace(
        sealed_days=[], standings=[zoe, kai], is_owner=False, player="Zoë", game_id=NEW.id
    )
    return {
        "create_league": (
            SETTINGS | {"name": LEAGUE.name, "time_zone": LEAGUE.time_zone},
            leagues.OwnedLeague.of(new, owner_key=OWNER_KEY),
        ),
        "get_league": (None, leagues.League.of(played)),
        "take_league_game": (
            {"player": "Zoë"},
            Game.of(NEW._replace(league_id=LEAGUE.id, player="Zoë")),
        ),
        "withdraw_from_league": ({"player": "Spam"}, leagues.League.of(played)),
        "delete_league": (None, None),
    }
