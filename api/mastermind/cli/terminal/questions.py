"""Getting a game's rules from the flags, and asking for the letters and length if not given."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from mastermind.cli.flags import CLASSIC_LENGTH, CLASSIC_LETTERS
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.words import Word, word_in
from mastermind.domain.board import NUMBER_OF_LETTERS, PATTERN_LENGTH
from mastermind.domain.refusals import Refusal
from mastermind.domain.rules import Rules

LETTERS_PROMPT = "Number of different letters: "
LENGTH_PROMPT = "Pattern length: "
HELP = (
    f"Give the number of different letters (1 to {NUMBER_OF_LETTERS.most}), then the pattern's "
    f"length (1 to {PATTERN_LENGTH.most}). "
    f"The classic game has {CLASSIC_LETTERS} and {CLASSIC_LENGTH}. Type quit to leave."
)


@dataclass(frozen=True)
class TypedRules:
    """Settings as they were typed, in flags or as answers. None means not given yet."""

    number_of_letters: str | None = None
    pattern_length: str | None = None
    letters: str | None = None
    max_guesses: str | None = None
    no_repeats: bool = False
    repeats_in_guesses: bool = False
    hard_mode: bool = False

    @classmethod
    def from_flags(cls, flags: Namespace) -> Self:
        return cls(
            flags.number_of_letters,
            flags.pattern_length,
            flags.letters,
            flags.max_guesses,
            flags.no_repeats,
            flags.repeats_in_guesses,
            flags.hard_mode,
        )

    @property
    def lacks_letters(self) -> bool:
        return self.number_of_letters is None and self.letters is None

    def or_classic(self) -> Rules:
        """Return the rules, with the classic game's letters and length where none were given."""
        sized = replace(self, pattern_length=self.pattern_length or str(CLASSIC_LENGTH))
        number = CLASSIC_LETTERS if self.lacks_letters else self.number_of_letters
        return sized._with_number_of_letters(number, None)

    def complete(self, pattern: str | None) -> Rules:
        """Return rules that agree with these settings and allow `pattern`.

        A setting that has not been given yet gets any value that works. So if this raises a
        Refusal, no answer to the remaining questions could help.
        """
        numbers = range(NUMBER_OF_LETTERS.most, 0, -1)
        refusals = []
        for number in numbers if self.lacks_letters else [self.number_of_letters]:
            try:
                return self._with_number_of_letters(number, pattern)
            except Refusal as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _with_number_of_letters(self, number: object, pattern: str | None) -> Rules:
        rules = Rules.read(
            number_of_letters=number,
            pattern_length=self.pattern_length or (1 if pattern is None else len(pattern)),
            letters=self.letters,
            allow_repeats=not self.no_repeats,
            allow_repeats_in_guesses=self.repeats_in_guesses or not self.no_repeats,
            max_guesses=self.max_guesses,
            hard_mode=self.hard_mode,
        )
        if pattern is not None:
            rules.board.check(pattern, "pattern")
        return rules


def ask_for_rules(
    keyboard: Keyboard,
    typed: TypedRules,
    pattern: str | None = None,
    refuse: Callable[[Refusal], None] = lambda refusal: say(refusal.detail),
) -> Rules:
    """Ask for the settings that are missing. Raises EOFError if the player leaves instead."""
    rules = typed.complete(pattern)
    while typed.lacks_letters or typed.pattern_length is None:
        if typed.lacks_letters:
            answered = replace(typed, number_of_letters=ask(keyboard, LETTERS_PROMPT))
        else:
            answered = replace(typed, pattern_length=ask(keyboard, LENGTH_PROMPT))
        try:
            rules, typed = answered.complete(pattern), answered
        except Refusal as refusal:
            refuse(refusal)
    return rules


def ask(keyboard: Keyboard, prompt: str) -> str:
    while word_in(line := keyboard.ask(prompt)) in (Word.HELP, Word.HINT):
        say(HELP)
    if word_in(line) in (Word.QUIT, Word.RESIGN):
        raise EOFError
    return line
