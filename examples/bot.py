"""A bot that always plays a pattern that still fits. Usage: python bot.py [URL]"""

import sys
import time
import uuid
from itertools import product

import httpx

from mastermind import score

api = httpx.Client(base_url=sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000")


def post(path: str, body: dict) -> dict:
    key = {"Idempotency-Key": str(uuid.uuid4())}  # the same for each retry, so none costs a turn
    for pause in (1, 2, 4, 8):
        try:
            reply = api.post(path, json=body, headers=key)
            if reply.status_code < 500 and reply.status_code != 429:
                return reply.raise_for_status().json()
        except httpx.TransportError as error:
            print(f"{error}; trying again", file=sys.stderr)
        time.sleep(pause)
    sys.exit("The service does not answer.")


game = post("/games", {"number_of_letters": 6, "pattern_length": 4})
fitting = ["".join(letters) for letters in product(game["letters"], repeat=4)]
while fitting:
    guess = fitting.pop(len(fitting) // 2)
    result = post(f"/games/{game['id']}/guesses", {"guess": guess})
    print(guess, result["message"])
    numbers = result["correct_letters"], result["letters_in_correct_place"]
    fitting = [pattern for pattern in fitting if score(pattern, guess) == numbers]
