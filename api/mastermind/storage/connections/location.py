"""Reading where the database is: a file's path, a URL, or libpq's `key=value` string.

No message quotes a URL or such a string, since it may hold a password.
"""

import os
import re
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import URL

from mastermind.setup_error import SetupError

# These apply unless the URL, one of libpq's variables or its service file gives another value.
POSTGRES_DEFAULTS = {"connect_timeout": "2", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
KEY_AND_VALUE = re.compile(r"\s*\w+\s*=")
KIND_AND_REST = re.compile(r"(\w+)(?:\+\w+)?://(.*)", re.DOTALL)  # a +driver makes no difference
NAMES_A_PASSWORD = re.compile(r"(password|pwd)\s*=", re.IGNORECASE)
MEANT_AS_URL = re.compile(
    r"://|^postgres(ql)?:|\b(host|dbname)="
    r"|:[^/\\]*@|^(?!\w:[/\\])\w[^:]*:.*@"  # USER:PASSWORD@, but not C:\a@b on Windows
)
UNREADABLE = (
    "The database URL cannot be read; write it as postgresql://USER:PASSWORD@HOST/NAME, with only "
    "libpq's options after a ?, and in a password write @ as %40, / as %2F and % as %25."
)
UNREADABLE_PAIRS = (
    "The database's key=value string cannot be read; write it as host=HOST dbname=NAME "
    "password='PASSWORD', with only libpq's keys. If it is a file's name, put ./ before it."
)


class Location(NamedTuple):
    name: str  # for messages, so without a password
    file: Path | None  # None for PostgreSQL
    url: URL
    driver_options: dict[str, str]


def is_path(location: str) -> bool:
    """Return False for anything that was meant as a URL or as `key=value`, even if mistyped."""
    return not (
        KEY_AND_VALUE.match(location)
        or MEANT_AS_URL.search(location)
        or NAMES_A_PASSWORD.search(location)
    )


def locate(location: str) -> Location:
    if is_path(location):
        return sqlite_location(location)
    if KEY_AND_VALUE.match(location):
        return postgres_location(location, UNREADABLE_PAIRS)
    parts = KIND_AND_REST.fullmatch(location)
    if parts is None:
        raise SetupError(UNREADABLE)
    kind, rest = parts.groups()
    if kind == "sqlite":
        before, _, path = rest.partition("?")[0].partition("/")
        if before and "@" in path:  # the end of a password that has a / in it
            raise SetupError(UNREADABLE)
        return sqlite_location(unquote(path))
    if kind not in ("postgresql", "postgres"):
        raise SetupError(f"Give a file's path, sqlite:///PATH or postgresql://..., not {kind}.")
    return postgres_location(f"postgresql://{rest}", UNREADABLE)


def sqlite_location(path: str) -> Location:
    if path in ("", ":memory:"):
        raise SetupError("Games are kept on disk; give the path of a database file.")
    file = Path(os.path.expanduser(path)).absolute()
    return Location(str(file), file, URL.create("sqlite", database=str(file)), {})


def postgres_location(text: str, advice: str) -> Location:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise SetupError(
            'PostgreSQL needs its driver; in the source, run pip install ".[postgres]".'
        ) from None
    try:
        options = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    except (ProgrammingError, UnicodeError):
        raise SetupError(advice) from None
    if has_misplaced_password(options):
        raise SetupError(advice)
    configured = configured_elsewhere(options.get("service"))
    defaults = {name: configured.get(name, value) for name, value in POSTGRES_DEFAULTS.items()}
    # PGCLIENTENCODING is overruled on purpose: no other encoding can hold every name.
    driver_options = defaults | {"client_encoding": "utf8"} | options
    return Location(shown_name(options), None, URL.create("postgresql+psycopg"), driver_options)


def has_misplaced_password(options: dict[str, str]) -> bool:
    """Return whether libpq took part of a password for another option, which messages may show.

    That happens if the password has a bare @ or /, or if the separator before it is wrong.
    """
    return (
        any(NAMES_A_PASSWORD.search(value) for value in options.values())
        or ":" in options.get("user", "")
        or "@" in options.get("host", "") + options.get("dbname", "")
        or not re.fullmatch("[0-9,]*", options.get("port", ""))
    )


def configured_elsewhere(service: str | None) -> dict[str, str]:
    """Return the options that libpq finds in its variables and in its service file."""
    from psycopg.pq import Conninfo

    # Until it connects, libpq reads a service's options only if PGSERVICE names it.
    before = os.environ.get("PGSERVICE")
    if service:
        os.environ["PGSERVICE"] = service
    try:
        found = Conninfo.get_defaults()
    finally:
        if before is not None:
            os.environ["PGSERVICE"] = before
        elif service:
            del os.environ["PGSERVICE"]
    return {one.keyword.decode(): os.fsdecode(one.val) for one in found if one.val}


def shown_name(options: dict[str, str]) -> str:
    """Return a URL for messages, with only the options that say which database it is."""
    user, hosts, ports, name, service = (
        options.get(key, "") for key in ("user", "host", "port", "dbname", "service")
    )
    servers = ",".join(
        (f"[{host}]" if ":" in host else host) + (port and f":{port}")
        for host, port in zip_longest(hosts.split(","), ports.split(","), fillvalue="")
    )
    return f"postgresql://{user and f'{user}@'}{servers}/{name}{service and f'?service={service}'}"
