"""`mastermind serve`: listen, migrate the database, and run the workers."""

import errno
import os
import signal
import socket
import sys
from argparse import Namespace
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from mastermind.cli.imports import quick_imports
from mastermind.settings import MIGRATED_VARIABLE, Settings
from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import TIMEOUT_SECONDS, Database
from mastermind.storage.schema import migrate

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Bind the port ourselves, so that a failure is one line and comes before any migration."""
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(addresses, key=lambda found: found[0])  # IPv4 first
        dual = host == "::" and socket.has_dualstack_ipv6()
        bound = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=dual)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} on {host} is taken; stop what uses it, "
                "or choose another with --port or MASTERMIND_PORT."
            ) from None
        raise SetupError(
            f"Cannot listen on {host} port {port} ({error}); choose another --host or --port."
        ) from None
    # Without uvloop, asyncio turns off Nagle's algorithm only on sockets that are labelled as TCP.
    # With that algorithm on, each response would wait 40 ms between its head and its body.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def pass_to_workers(settings: Settings) -> None:
    """Copy the flags' values to the environment, since workers read their settings from there."""
    os.environ["MASTERMIND_DATABASE"] = settings.database
    os.environ["MASTERMIND_ROOT_PATH"] = settings.root_path
    os.environ[MIGRATED_VARIABLE] = "1"
    for name in ("HOST", "PORT", "WORKERS"):
        os.environ.pop(f"MASTERMIND_{name}", None)  # a flag may have overruled a bad value


def worker_count(wanted: int) -> int:
    """On Windows, workers that share a port need an event loop that fails at 512 connections."""
    if wanted > 1 and sys.platform == "win32":
        print("On Windows the service runs one worker, whatever is set.", file=sys.stderr)
        return 1
    return wanted


def supervise(config: uvicorn.Config, listener: socket.socket) -> None:
    """Run the workers until we are told to stop. uvicorn replaces any that dies."""
    supervisor = Multiprocess(config, [listener])
    supervisor.run()
    for worker in supervisor.processes:
        if worker.exitcode not in (0, -signal.SIGTERM, -signal.SIGINT):
            raise SetupError(f"A worker failed, with status {worker.exitcode}; see the log above.")


def run(flags: Namespace) -> None:
    settings = Settings.read(vars(flags))
    database, workers = Database(settings.database), worker_count(settings.workers)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        with database.explained():
            migrate(database)

        pass_to_workers(settings)
        if settings.metrics and workers > 1:
            counters = stack.enter_context(TemporaryDirectory(prefix="mastermind-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = counters
        config = uvicorn.Config(
            "mastermind.asgi:app",
            workers=workers,
            backlog=BACKLOG,
            log_level="warning",
            access_log=False,
            proxy_headers=False,  # the app does that, by its own setting
            server_header=False,
            timeout_keep_alive=settings.idle_timeout,
            http="mastermind.web.protocol:Protocol",
            ws="none",
            # This is long enough to answer every accepted write. Without a limit, a client that
            # sent only half of its body would hold up the shutdown for ever.
            timeout_graceful_shutdown=int(2 * TIMEOUT_SECONDS) + 1,
        )

        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        url = f"http://{host}:{listener.getsockname()[1]}{settings.root_path}"
        print(f"Mastermind is at {url} (API docs: {url}/docs), on {database.name}", flush=True)
        # uvicorn raises SIGTERM again after its graceful shutdown. Exit with status 0 when it does.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        if workers > 1:
            supervise(config, listener)
        else:
            with quick_imports():
                config.load()
            uvicorn.Server(config).run([listener])
