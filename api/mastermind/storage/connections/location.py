"""Reading where the database is: a file's path or a URL.

No message quotes a URL, since it may hold a password.
"""

import os
import re
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import URL

from mastermind.setup_error import SetupError

POSTGRES_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": "2",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "10",
}
MEANT_AS_URL = re.compile(r"://|^postgres(ql)?:|:[^/\\]*@|\b(host|dbname|password)=")
KIND_AND_REST = re.compile(r"(\w+)(?:\+\w+)?://(.*)", re.DOTALL)  # a +driver makes no difference
UNREADABLE = (
    "The database URL cannot be read; write it as postgresql://USER:PASSWORD@HOST/NAME, with only "
    "libpq's options after a ?, and in a password write @ as %40, / as %2F and % as %25."
)


class Location(NamedTuple):
    name: str  # for messages, so without a password
    file: Path | None  # None for PostgreSQL
    url: URL
    driver_options: dict[str, str]


def locate(location: str) -> Location:
    if not MEANT_AS_URL.search(location):
        return sqlite_location(location)
    parts = KIND_AND_REST.fullmatch(location)
    if parts is None:
        raise SetupError(UNREADABLE)
    kind, rest = parts.groups()
    if kind == "sqlite":
        return sqlite_location(unquote(rest.partition("?")[0].partition("/")[2]))
    if kind not in ("postgresql", "postgres"):
        raise SetupError(f"Give a file's path, sqlite:///PATH or postgresql://..., not {kind}.")
    return postgres_location(f"postgresql://{rest}")


def sqlite_location(path: str) -> Location:
    if path in ("", ":memory:"):
        raise SetupError("Games are kept on disk; give the path of a database file.")
    file = Path(os.path.expanduser(path)).absolute()
    return Location(str(file), file, URL.create("sqlite", database=str(file)), {})


def postgres_location(url: str) -> Location:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise SetupError(
            'PostgreSQL needs its driver; in the source, run pip install ".[postgres]".'
        ) from None
    try:
        options = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (ProgrammingError, UnicodeError):
        raise SetupError(UNREADABLE) from None
    user, hosts, ports, name = (options.get(key, "") for key in ("user", "host", "port", "dbname"))
    # A password with a bare @ or / spills into these three, which messages show.
    if "@" in hosts + name or not re.fullmatch("[0-9,]*", ports):
        raise SetupError(UNREADABLE)
    servers = ",".join(
        (f"[{host}]" if ":" in host else host) + (port and f":{port}")
        for host, port in zip_longest(hosts.split(","), ports.split(","), fillvalue="")
    )
    shown = f"postgresql://{user and f'{user}@'}{servers}/{name}"
    return Location(shown, None, URL.create("postgresql+psycopg"), POSTGRES_DEFAULTS | options)
