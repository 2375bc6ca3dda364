"""A chat bot with no database: a game in each channel, a league for each server, and statistics.

    CHAT_BOT_SECRET=... python chat_bot.py [URL]

It reads lines of the form `server channel user text`, and prints its answers. To connect it to a
real chat, call `Bot.answer` for each message. Each server, channel and user is a player of the
service, whose key comes from the secret. So keep the secret, and a restart loses nothing.
"""

import hmac
import json
import os
import sys

import httpx

RULES = {"letters": "RGBYOP", "pattern_length": 4, "max_guesses": 10}
HELP = (
    "Find 4 letters from RGBYOP. !guess RRGB plays this channel's game, and !resign ends it. "
    "!daily RRGB plays your own game in the league, so send it in private. Also: !table, !stats."
)


class Refused(Exception):
    """The service has refused a call, in a sentence that can be shown as it is."""


class Bot:
    def __init__(self, api: httpx.Client, secret: str) -> None:
        self.api, self.secret = api, secret.encode()

    def answer(self, server: str, channel: str, user: str, text: str) -> str | None:
        """Return the answer to a message, or None if it is not meant for the bot."""
        command, _, guess = text.strip().partition(" ")
        try:
            match command.lower():
                case "!guess":
                    return self.play(self.channel_game(server, channel), guess)
                case "!resign":
                    game = self.call("POST", f"/games/{self.channel_game(server, channel)}/resign")
                    return f"The pattern was {game['pattern']}."
                case "!daily":
                    return self.play_daily(server, user, guess)
                case "!table":
                    return self.table(server)
                case "!stats":
                    own = self.call("GET", "/me/statistics", self.player("user", user))
                    return "Solved {solved} of {played}; streak {streak_days}.".format_map(own)
                case "!help":
                    return HELP
        except Refused as refusal:
            return str(refusal)
        except httpx.HTTPError:
            return "The game service does not answer; try again later."
        return None

    def play(self, game_id: str, guess: str) -> str:
        turn = self.call("POST", f"/games/{game_id}/guesses", guess=guess)
        if turn["status"] == "solved":
            return f"Solved on turn {turn['turn']}!"
        pegs = f"{turn['letters_in_correct_place']} in place, {turn['letters_elsewhere']} elsewhere"
        if turn["status"] == "lost":
            return f"{pegs}. No guesses are left; the pattern was {turn['pattern']}."
        return f"{pegs}. Guesses left: {turn['guesses_left']}."

    def play_daily(self, server: str, user: str, guess: str) -> str:
        path, key = f"/leagues/{self.league(server)}/games", self.player("user", user)
        game = self.call("POST", path, key, player=user)  # the same game, all day
        if game["status"] != "in_progress":
            return "You have played today's game; the next one comes tomorrow."
        return self.play(game["id"], guess)

    def table(self, server: str) -> str:
        # Without a member's key, the table hides today's results from those who have yet to play.
        standings = self.call("GET", f"/leagues/{self.league(server)}")["standings"]
        lines = ("{rank}. {player}: {points} points ({today} today)".format(**s) for s in standings)
        return "\n".join(lines) or "Nobody has played in the league yet."

    def channel_game(self, server: str, channel: str) -> str:
        key = self.player("channel", server, channel)
        games = self.call("GET", "/me/games?status=in_progress&limit=1", key)["games"]
        return (games[0] if games else self.call("POST", "/games", key, **RULES))["id"]

    def league(self, server: str) -> str:
        key = self.player("server", server)
        leagues = self.call("GET", "/me/contests", key)["leagues"]
        return (leagues[-1] if leagues else self.call("POST", "/leagues", key, **RULES))["id"]

    def player(self, *identity: str) -> str:
        """Return the key of a server, a channel or a user. Registering it again changes nothing."""
        key = hmac.new(self.secret, json.dumps(identity).encode(), "sha256").hexdigest()
        self.call("POST", "/players", key)
        return key

    def call(self, method: str, path: str, key: str | None = None, **body: object) -> dict:
        headers = {"Player-Key": key} if key else {}
        response = self.api.request(method, path, headers=headers, json=body or None)
        if response.headers.get("Content-Type") == "application/problem+json":
            raise Refused(response.json()["detail"])
        return response.raise_for_status().json()


def main() -> None:
    if len(secret := os.environ.get("CHAT_BOT_SECRET", "")) < 16:
        sys.exit("Set CHAT_BOT_SECRET to 16 or more random characters, and keep it.")
    url = sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000"
    api_key = os.environ.get("MASTERMIND_API_KEY")
    with httpx.Client(base_url=url, headers={"X-API-Key": api_key} if api_key else {}) as api:
        bot = Bot(api, secret)
        sys.stdin.reconfigure(errors="replace")  # so that one damaged message does not stop the bot
        for line in sys.stdin:
            if len(message := line.split(maxsplit=3)) == 4 and (answer := bot.answer(*message)):
                print(answer, flush=True)


if __name__ == "__main__":
    main()
