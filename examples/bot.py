"""A bot that always plays a pattern that still fits. Put your own strategy in `choose`.

python bot.py [URL]                           plays one game
python bot.py [URL] --match ID --player NAME  takes a free seat in a match, and plays its rounds
python bot.py [URL] --match ID --key KEY      plays the rounds of a seat on a roster

After a crash in a match, run the same command in the same folder, and the bot plays on.
"""

import hashlib
import secrets
import sys
import time
from argparse import ArgumentParser
from pathlib import Path

import httpx

from mastermind import Position

SETTINGS = (
    "letters",
    "pattern_length",
    "allow_repeats",
    "allow_repeats_in_guesses",
    "max_guesses",
    "hard_mode",
)
RETRY_PAUSES_SECONDS = (1, 2, 4, 8, 16)
POLL_SECONDS = 1


def choose(position: Position) -> str:
    fitting = position.patterns(2_000)
    if fitting is None:  # the board is too large to list them
        return position.hint().guess
    return fitting[len(fitting) // 2]


class Refused(Exception):
    def __init__(self, problem: dict) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


def post(api: httpx.Client, path: str, body: dict, headers: dict | None = None) -> dict:
    """Send the same request again until the service responds."""
    pauses = iter(RETRY_PAUSES_SECONDS)
    while True:
        try:
            response = api.post(path, json=body, headers=headers)
        except httpx.TransportError as error:
            trouble, wait = str(error), ""
        else:
            if response.is_success:
                return response.json()
            if response.status_code < 500 and response.status_code != 429:
                raise Refused(response.json())
            trouble, wait = response.reason_phrase, response.headers.get("Retry-After", "")
        # A service that says when to come back is alive, so that does not use up an attempt.
        seconds = int(wait) if wait.isdecimal() else next(pauses, None)
        if seconds is None:
            sys.exit("The service does not respond.")
        print(f"{trouble}; trying again in {seconds} s", file=sys.stderr)
        time.sleep(seconds)


def play(api: httpx.Client, game: dict) -> None:
    """Play a game to its end, from the turns that it already has."""
    position = Position(**{name: game[name] for name in SETTINGS})
    for turn in game["guesses"]:
        position = after(position, turn)
    status = game["status"]
    while status == "in_progress":
        # One key for each turn, so that neither a retry nor a restart plays a turn twice.
        key = {"Idempotency-Key": f"turn-{len(position.guesses) + 1}"}
        turn = post(api, f"/games/{game['id']}/guesses", {"guess": choose(position)}, key)
        print(turn["guess"], turn["message"], flush=True)
        position, status = after(position, turn), turn["status"]


def after(position: Position, turn: dict) -> Position:
    return position.after(turn["guess"], turn["correct_letters"], turn["letters_in_correct_place"])


def join(api: httpx.Client, match: str, player: str) -> str:
    """Take a seat and return its key.

    A join that is repeated with the same Idempotency-Key gets the same seat. So that secret is
    saved before the first try, and no crash can lose the seat.
    """
    seat = hashlib.sha256(f"{match} {player}".encode()).hexdigest()[:12]
    saved = Path(f"seat-{seat}.secret")
    saved.touch(mode=0o600)
    if not saved.read_text():
        saved.write_text(secrets.token_urlsafe())
    key = {"Idempotency-Key": saved.read_text()}
    return post(api, f"/matches/{match}/entrants", {"player": player}, key)["entrant_key"]


def play_match(api: httpx.Client, match: str, key: str) -> None:
    while True:
        try:
            # This gives the round that is still open, if there is one, and otherwise the next.
            game = post(api, f"/matches/{match}/games", {}, {"Authorization": f"Bearer {key}"})
            print(f"Round {game['round']}", flush=True)
            play(api, game)
        except Refused as refusal:
            if refusal.code in ("no_rounds_left", "match_over"):
                print(refusal)
                return
            if refusal.code == "match_not_started":
                time.sleep(POLL_SECONDS)
            # After these two, the game has moved on without us, so it is read again.
            elif refusal.code not in ("game_over", "idempotency_key_reused"):
                raise


def main() -> None:
    parser = ArgumentParser(description="A bot that plays a game, or the rounds of a match.")
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--match", metavar="ID")
    seat = parser.add_mutually_exclusive_group()
    seat.add_argument("--player", metavar="NAME")
    seat.add_argument("--key")
    flags = parser.parse_args()
    if bool(flags.match) != bool(flags.player or flags.key):
        parser.error("--match goes with --player or --key")
    with httpx.Client(base_url=flags.url, timeout=30) as api:
        try:
            if flags.match:
                play_match(api, flags.match, flags.key or join(api, flags.match, flags.player))
            else:
                play(api, post(api, "/games", {"number_of_letters": 6, "pattern_length": 4}))
        except Refused as refusal:
            sys.exit(str(refusal))


if __name__ == "__main__":
    main()
