"""Getting a game's rules from the flags, and asking for the letters and length if not given."""

from argparse import Namespace
from collections.abc import Callable
from typing import Self

from mastermind.cli.flags import CLASSIC_LENGTH, CLASSIC_LETTERS
from mastermind.cli.terminal.keyboard import Keyboard
from mastermind.cli.terminal.screen import say
from mastermind.cli.terminal.words import Word, word_in
from mastermind.domain.board import NUMBER_OF_LETTERS, PATTERN_LENGTH
from mastermind.domain.refusals import Refusal
from mastermind.domain.rules import Rules, RuleSettings

LETTERS_PROMPT = "Number of different letters: "
LENGTH_PROMPT = "Pattern length: "
HELP = (
    f"Give the number of different letters (1 to {NUMBER_OF_LETTERS.most}), then the pattern's "
    f"length (1 to {PATTERN_LENGTH.most}). "
    f"The classic game has {CLASSIC_LETTERS} and {CLASSIC_LENGTH}. Type quit to leave."
)


class TypedRules(dict[str, object]):
    """The `RuleSettings` that were given so far, in flags or as answers, as they were typed."""

    @classmethod
    def from_flags(cls, flags: Namespace) -> Self:
        values = {name: getattr(flags, name, None) for name in RuleSettings.__annotations__}
        return cls({name: value for name, value in values.items() if value is not None})

    @property
    def lacks_letters(self) -> bool:
        return "number_of_letters" not in self and "letters" not in self

    def or_classic(self) -> Rules:
        """Return the rules, with the classic game's letters and length where none were given."""
        return self._read(CLASSIC_LETTERS, CLASSIC_LENGTH)

    def complete(self, pattern: str | None) -> Rules:
        """Return rules that agree with these settings and allow `pattern`.

        A setting that has not been given yet gets any value that works. So if this raises a
        Refusal, no answer to the remaining questions could help.
        """
        refusals = []
        for number in range(NUMBER_OF_LETTERS.most, 0, -1):
            try:
                rules = self._read(number, 1 if pattern is None else len(pattern))
                if pattern is not None:
                    rules.board.check(pattern, "pattern")
                return rules
            except Refusal as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _read(self, default_letters: int, default_length: int) -> Rules:
        number = default_letters if self.lacks_letters else None
        return Rules.read(**{"number_of_letters": number, "pattern_length": default_length} | self)


def ask_for_rules(
    keyboard: Keyboard,
    typed: TypedRules,
    pattern: str | None = None,
    refuse: Callable[[Refusal], None] = lambda refusal: say(refusal.detail),
) -> Rules:
    """Ask for the settings that are missing. Raises EOFError if the player leaves instead."""
    rules = typed.complete(pattern)
    while typed.lacks_letters or "pattern_length" not in typed:
        if typed.lacks_letters:
            answered = TypedRules(typed, number_of_letters=ask(keyboard, LETTERS_PROMPT))
        else:
            answered = TypedRules(typed, pattern_length=ask(keyboard, LENGTH_PROMPT))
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
