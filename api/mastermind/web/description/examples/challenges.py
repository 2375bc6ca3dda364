"""A challenge on the example game's pattern."""

from datetime import date

from mastermind.domain import challenge
from mastermind.domain.game import Status
from mastermind.web.description.examples.games import NEW, NOW, OWNER_KEY, SECRET, SETTINGS, Calls
from mastermind.web.schemas.challenges import Challenge, OwnedChallenge, Results
from mastermind.web.schemas.games import Game

CHALLENGE = challenge.Challenge("Jm4tYc9NeU2pXa6GzK0vRw", SECRET, NOW)


def challenge_calls() -> Calls:
    joined = NEW._replace(challenge_id=CHALLENGE.id, player="Zoë")
    daily = Challenge.of(CHALLENGE._replace(day=date(2026, 12, 25)))
    scoreboard = [
        challenge.ScoreboardLine("Zoë", 4, 73.208114),
        challenge.ScoreboardLine("Kai", 5, 41.950372),
    ]
    unsolved = [challenge.UnsolvedLine("Ana", Status.RESIGNED, 3)]
    results = Results.of(challenge.Results(4, 0, 1, {4: 1, 5: 1}, scoreboard, unsolved))
    return {
        "create_challenge": (
            SETTINGS,
            OwnedChallenge.of(CHALLENGE, owner_key=OWNER_KEY),
        ),
        "get_challenge": (None, Challenge.of(CHALLENGE)),
        "join_challenge": ({"player": joined.player}, Game.of(joined)),
        "get_results": (None, results),
        "watch_results": (None, results),
        "withdraw_from_challenge": ({"player": "Spam"}, results),
        "delete_challenge": (None, None),
        "get_daily": (None, daily),
        "get_daily_by_date": (None, daily),
    }
