"""A bot in plain Python. It always guesses the first pattern that fits every reply so far."""

from itertools import product


def reply_to(guess: str, pattern: str) -> str:
    correct = sum(min(guess.count(letter), pattern.count(letter)) for letter in set(guess))
    in_place = sum(ours == theirs for ours, theirs in zip(guess, pattern, strict=True))
    return f"correct letters: {correct}, letters in correct place: {in_place}"


number_of_letters = int(input().split(":")[1])
pattern_length = int(input().split(":")[1])
letters = "ABCDEFGHIJKLMNO"[:number_of_letters]

replies: dict[str, str] = {}
for guess in map("".join, product(letters, repeat=pattern_length)):
    if all(reply_to(earlier, guess) == reply for earlier, reply in replies.items()):
        print(guess, flush=True)  # without the flush, the arena may never see the guess
        try:
            replies[guess] = input()
        except EOFError:  # the guesses are used up
            break
        if replies[guess] == "correct":
            break
