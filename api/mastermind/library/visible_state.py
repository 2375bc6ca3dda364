"""What a game and a position both show: the settings, and the turns so far."""

from mastermind.domain.rules import Rules
from mastermind.domain.scoring import Turn


class VisibleState:
    """The base class of `Game` and `Position`: what the guesser can see, as read-only values."""

    _rules: Rules
    _turns: tuple[Turn, ...]

    @property
    def number_of_letters(self) -> int:
        """How many different letters there are."""
        return self._rules.board.number_of_letters

    @property
    def pattern_length(self) -> int:
        """How many letters the pattern and each guess have."""
        return self._rules.board.pattern_length

    @property
    def letters(self) -> str:
        """The letters that a guess may use, in the order to show them."""
        return self._rules.board.letters

    @property
    def allow_repeats(self) -> bool:
        """Whether the pattern may use a letter twice."""
        return self._rules.board.allow_repeats

    @property
    def allow_repeats_in_guesses(self) -> bool:
        """Whether a guess may use a letter twice."""
        return self._rules.board.allow_repeats_in_guesses

    @property
    def max_guesses(self) -> int | None:
        """The guess limit, or None if there is none."""
        return self._rules.max_guesses

    @property
    def hard_mode(self) -> bool:
        """Whether each guess must fit all earlier replies."""
        return self._rules.hard_mode

    @property
    def guesses(self) -> tuple[Turn, ...]:
        """The guesses so far with their replies, oldest first."""
        return self._turns

    @property
    def guesses_left(self) -> int | None:
        """How many guesses the limit still allows, or None if there is no limit."""
        return self._rules.guesses_left(len(self._turns))

    def __str__(self) -> str:
        heading = f"{type(self).__name__}({self._settings_as_arguments()})"
        turns = (f"{turn.turn:>3}. {turn.guess}  {turn.message}" for turn in self._turns)
        return "\n".join([heading, *turns])

    def _settings_as_arguments(self) -> str:
        """Return the settings as a call would give them, without those at their defaults."""
        arguments = f"letters={self.letters!r}, pattern_length={self.pattern_length}"
        if not self.allow_repeats:
            arguments += ", allow_repeats=False"
        if self._rules.board.repeats_only_in_guesses:
            arguments += ", allow_repeats_in_guesses=True"
        if self.max_guesses is not None:
            arguments += f", max_guesses={self.max_guesses}"
        if self.hard_mode:
            arguments += ", hard_mode=True"
        return arguments
