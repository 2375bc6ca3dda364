"""Time zones, and the calendar day that a moment has in one."""

from datetime import date, datetime, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from mastermind.domain.refusals import InvalidRequest
from mastermind.domain.wording import quote

DEFAULT_TIME_ZONE = "UTC"
EARLIEST_ZONE = timezone(timedelta(hours=14))  # Kiribati, where each date begins


@cache
def zone_names() -> dict[str, str]:
    """Return the IANA names keyed in lower case. Old names, which browsers report, are included."""
    # These two are files among the system's zones, but they name no place.
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def read_time_zone(typed: object) -> str:
    if isinstance(typed, str) and (name := zone_names().get("_".join(typed.lower().split()))):
        return name
    raise InvalidRequest(
        f"The time zone must be an IANA name, such as Europe/Paris or UTC, not {quote(typed)}.",
        "time_zone",
    )


@cache  # ZoneInfo itself keeps only eight zones, and reads any other from disk again
def zone(name: str) -> ZoneInfo:
    return ZoneInfo(name)


def day_at(seconds: float, time_zone: str) -> date:
    return datetime.fromtimestamp(seconds, zone(time_zone)).date()


def latest_day_on_earth(now: float) -> date:
    return datetime.fromtimestamp(now, EARLIEST_ZONE).date()
