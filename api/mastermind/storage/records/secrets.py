"""Rules and secrets, to and from the columns that games and challenges share."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

from mastermind.domain.rules import Rules, RuleSettings
from mastermind.domain.secret import Secret
from mastermind.storage.records.statement import Fields

SETTINGS = tuple(RuleSettings.__annotations__)
settings_in = itemgetter(*SETTINGS)


def secret_values(secret: Secret) -> dict[str, Any]:
    return {
        **secret.rules.settings(),
        "custom_pattern": secret.custom_pattern,
        "pattern": secret.pattern,
        "salt": secret.salt,
    }


def secret_from(row: Fields) -> Secret:
    return Secret(rules_from(row), row["custom_pattern"], row["pattern"], row["salt"])


def rules_from(row: Fields) -> Rules:
    return rules_with(settings_in(row))


@lru_cache(1024)  # most games share their rules, and checking them costs more than a guess
def rules_with(settings: tuple[object, ...]) -> Rules:
    return Rules.read(**dict(zip(SETTINGS, settings, strict=True)))
