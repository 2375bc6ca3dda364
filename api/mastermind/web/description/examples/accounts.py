"""A player who has the example game, challenge and match."""

from datetime import date

from mastermind.domain.account import Account
from mastermind.domain.statistics import Statistics, Streaks, Tallies, board_key
from mastermind.service.belongings import Contests
from mastermind.storage.records.belongings import GamePage, OwnChallenge, OwnLeague, OwnMatch
from mastermind.web.description.examples.challenges import CHALLENGE
from mastermind.web.description.examples.games import PLAYED, SECRET, Calls
from mastermind.web.description.examples.leagues import LEAGUE
from mastermind.web.description.examples.matches import MATCH
from mastermind.web.schemas import accounts, statistics

ACCOUNT = Account(1, "Zoë", "Europe/Paris")
PLAYER_KEY = "Rk7wDq2NvB5xHs9LmT3cYe"
OTHER_KEY = "Ud4pZa8GjF1nWc6VtE0sKb"
TODAY = date(2026, 12, 25)


def account_calls() -> Calls:
    player, board = accounts.Player.of(ACCOUNT), board_key(SECRET.rules)
    contests = Contests(
        challenges=[OwnChallenge(CHALLENGE, is_owner=True, game_id=None)],
        matches=[OwnMatch(MATCH, is_owner=False, player="Zoë")],
        leagues=[OwnLeague(LEAGUE, is_owner=False, player="Zoë")],
        has_more=False,
    )
    counted = Statistics(
        Streaks(2, 3, last_solved_day=TODAY.toordinal(), days_in_a_row=2, most_days_in_a_row=2),
        Tallies({(board, 0): 1, (board, 4): 2, (board, 5): 3}),
    )
    recorded = {"id": "Xq3vT9kL", "board": "6 letters, length 4", "turns": 5, "day": "2026-12-24"}
    return {
        "register_player": (
            player.model_dump(),
            accounts.PlayerWithKey.of_key(PLAYER_KEY, ACCOUNT),
        ),
        "get_player": (None, player),
        "change_player": ({"name": "Zoë"}, player),
        "erase_player": (None, None),
        "list_games": (None, accounts.GameList.of(GamePage([PLAYED], last_number=None))),
        "list_contests": (None, accounts.Contests.of(contests, listed_so_far=1)),
        "adopt": ({"game_id": PLAYED.id}, None),
        "merge_players": ({"player_key": OTHER_KEY}, player),
        "replace_player_key": (
            {"player_key": OTHER_KEY},
            accounts.PlayerWithKey.of_key(OTHER_KEY, ACCOUNT),
        ),
        "get_statistics": (None, statistics.Statistics.of(counted, TODAY)),
        "import_record": ({"games": [recorded]}, statistics.AddedGames(added=1)),
        "set_player_cookie": (None, None),
        "get_player_cookie": (None, accounts.KeyInCookie(player_key=PLAYER_KEY)),
        "delete_player_cookie": (None, None),
    }
