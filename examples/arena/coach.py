"""A bot on the library. It plays the coach's hints, so it is the one to beat."""

import json
import os
import re
import sys

from mastermind import Position

position = Position(**json.loads(os.environ["MASTERMIND_GAME"]))
input()  # the number of letters and the length, which the variable has given already
input()

while True:
    guess = position.hint().guess
    print(guess, flush=True)
    numbers = re.findall(r"\d+", sys.stdin.readline())
    if not numbers:  # the reply was "correct", or the input has ended
        break
    position = position.after(guess, *map(int, numbers))
