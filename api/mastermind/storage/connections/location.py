"""Reading where the database is: a file's path or a URL.

No message quotes a URL, since it may hold a password.
"""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, exc, make_url

from mastermind.domain.refusals import plural
from mastermind.settings import SetupError

POSTGRES_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": "2",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "10",
}
MEANT_AS_URL = re.compile(r"://|^postgres(ql)?:|:[^/\\]*@|\b(host|dbname|password)=")
# A URL in three parts: up to its hosts, the hosts, and the rest. SQLAlchemy reads only one host.
AROUND_HOSTS = re.compile(r"([\w+]+://(?:[^:/]*(?::[^@]*)?@)?)([^/?]*)(.*)", re.DOTALL)
HOST_AND_PORT = re.compile(r"(?:\[([^\]]+)\]|([^:\[\]]*))(?::([^:]*))?")
UNREADABLE = "The database URL cannot be read; write it as postgresql://USER:PASSWORD@HOST/NAME."


def locate(location: str) -> URL:
    if not MEANT_AS_URL.search(location):
        return sqlite_url(location)
    parts = AROUND_HOSTS.fullmatch(location)
    if parts is None:
        raise SetupError(UNREADABLE)
    start, hosts, rest = parts.groups()
    try:
        url = make_url(start + rest)
    except (exc.ArgumentError, ValueError):
        raise SetupError(UNREADABLE) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        return sqlite_url(url.database)
    if backend not in ("postgresql", "postgres"):
        raise SetupError(f"Give a file's path, sqlite:///PATH or postgresql://..., not {backend}.")
    return postgres_url(url, hosts)


def sqlite_url(path: str | None) -> URL:
    if not path or path == ":memory:":
        raise SetupError("Games are kept on disk; give the path of a database file.")
    return URL.create("sqlite", database=str(Path(os.path.expanduser(path)).absolute()))


def postgres_url(url: URL, hosts: str) -> URL:
    """Return the URL with its hosts and ports in the query, as two lists of the same length."""
    if "@" in hosts + (url.database or ""):
        raise SetupError("The database URL has a second @; in a password, write it as %40.")
    if find_spec("psycopg") is None:
        raise SetupError(
            'PostgreSQL needs its driver; in the source, run pip install ".[postgres]".'
        )
    given = url.normalized_query
    options = {name: values[-1] for name, values in given.items()}  # the last wins, as in libpq
    servers = [(unquote(host), port) for host, port in map(split_port, hosts.split(","))]
    ports = [port for _, port in servers]
    if "host" in given:
        servers = [split_port(host) for host in ",".join(given["host"]).split(",")]
    if "port" in given:
        ports = ",".join(given["port"]).split(",")
    if len(ports) == 1:
        ports *= len(servers)
    if len(ports) != len(servers):
        raise SetupError(
            f"The database URL has {plural(len(servers), 'host')} and {len(ports)} ports; "
            "give one port, or one for each host."
        )
    if "host" in given:
        ports = [own or shared for (_, own), shared in zip(servers, ports, strict=True)]
    if not all(re.fullmatch("[0-9]{0,5}", port) and int(port or 1) < 2**16 for port in ports):
        raise SetupError(UNREADABLE)
    options |= {"host": ",".join(host for host, _ in servers), "port": ",".join(ports)}
    # An empty value would override PGHOST or PGPORT.
    options = {name: value for name, value in options.items() if value.strip(",")}
    return url.set(drivername="postgresql+psycopg", query=POSTGRES_DEFAULTS | options)


def split_port(server: str) -> tuple[str, str]:
    """Split `host`, `host:5432` or `[::1]:5432`. A bare IPv6 address or a folder has no port."""
    if server.startswith("/") or re.fullmatch(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[^\[\]]*", server):
        return server, ""
    parts = HOST_AND_PORT.fullmatch(server)
    if parts is None:
        raise SetupError(UNREADABLE)
    return parts[1] or parts[2], parts[3] or ""


def display_name(url: URL) -> str:
    """Name a database for messages, without its password."""
    if url.drivername == "sqlite":
        return str(url.database)
    hosts = str(url.query.get("host", "")).split(",")
    ports = str(url.query.get("port", "," * (len(hosts) - 1))).split(",")
    servers = ",".join(
        (f"[{host}]" if ":" in host else host) + (port and f":{port}")
        for host, port in zip(hosts, ports, strict=False)
    )
    user = f"{url.username}@" if url.username else ""
    return f"postgresql://{user}{servers}/{url.query.get('dbname') or url.database or ''}"
