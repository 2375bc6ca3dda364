"""Mastermind as a Gymnasium environment. The reward is 0 for best play, and ignores luck."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mastermind import Game, GuessGrade, Status

Numbers = NDArray[np.int64]
NOT_PLAYED = -1
COSTLY_MOVE_REWARD = -0.5  # at most


def reward_for(graded: GuessGrade) -> float:
    reward = 0.0 - graded.estimated_turns_lost - (graded.chance_lost or 0)
    # A game that is nearly out of guesses has little left to lose, even to a useless move.
    return min(reward, COSTLY_MOVE_REWARD) if reward and graded.grade == "costly" else reward


class MastermindEnv(gymnasium.Env[Numbers, Numbers]):
    """An action is a guess, with 0 for A. An observation has a row for each turn: the guess, its
    correct letters, and its letters in the correct place."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(
        self,
        letters: int = 6,
        length: int = 4,
        max_guesses: int = 10,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = render_mode
        self.letters, self.length, self.max_guesses = letters, length, max_guesses
        self.action_space = gymnasium.spaces.MultiDiscrete([letters] * length)
        self.observation_space = gymnasium.spaces.Box(
            NOT_PLAYED, max(letters, length), (max_guesses, length + 2), np.int64
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(2**53))
        self.game = Game(self.letters, self.length, max_guesses=self.max_guesses, seed=drawn)
        self.turns = np.full((self.max_guesses, self.length + 2), NOT_PLAYED, np.int64)
        return self.turns.copy(), {}

    def step(self, action: Numbers) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        guess = "".join(self.game.letters[number] for number in action)
        graded = self.game.position.grade(guess)
        reply = self.game.guess(guess)
        self.turns[reply.turn - 1] = [
            *action,
            reply.correct_letters,
            reply.letters_in_correct_place,
        ]
        info = {"reason": graded.reason, "solved": reply.status is Status.SOLVED}
        return self.turns.copy(), reward_for(graded), self.game.is_over, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return "".join(f"{turn.guess} {turn.message}\n" for turn in self.game.guesses)


gymnasium.register("Mastermind-v0", entry_point=MastermindEnv)

if __name__ == "__main__":  # an agent that guesses at random; yours goes here
    env = gymnasium.make("Mastermind-v0")
    env.reset(seed=7)
    is_over = False
    while not is_over:
        _, reward, is_over, _, info = env.step(env.action_space.sample())
        print(f"{reward:6.3f}  {info['reason']}")
