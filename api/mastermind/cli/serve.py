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

from mastermind.settings import Settings, SetupError
from mastermind.storage.database import PATIENCE, Database
from mastermind.storage.schema import migrate

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Bound here, not by uvicorn, so that a failure is one line and comes before any change."""
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(addresses, key=lambda found: found[0])  # IPv4 first
        dual = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=dual)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} on {host} is taken; stop what uses it, "
                "or choose another with --port or MASTERMIND_PORT."
            ) from None
        raise SetupError(
            f"Cannot listen on {host} port {port} ({error}); choose another --host or --port."
        ) from None


def run(flags: Namespace) -> None:
    settings = Settings.read(vars(flags))
    database = Database(settings.database)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        with database.explained():
            migrate(database)

        os.environ["MASTERMIND_DATABASE"] = settings.database  # workers read the environment
        for name in ("HOST", "PORT", "WORKERS"):
            os.environ.pop(f"MASTERMIND_{name}", None)  # a flag may have overruled a bad one
        if settings.metrics and settings.workers > 1:
            counters = stack.enter_context(TemporaryDirectory(prefix="mastermind-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = counters
        config = uvicorn.Config(
            "mastermind.asgi:app",
            workers=settings.workers,
            backlog=BACKLOG,
            log_level="warning",
            access_log=False,
            proxy_headers=False,  # the app does that, by its own setting
            server_header=False,
            http="mastermind.web.protocol:Protocol",
            ws="none",
            # Every accepted write has its answer by then; a half-sent body would wait for ever.
            timeout_graceful_shutdown=int(2 * PATIENCE) + 1,
        )

        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        url = f"http://{host}:{listener.getsockname()[1]}"
        print(f"Mastermind is at {url} (API docs: {url}/docs), on {database.name}", flush=True)
        # Once it has drained, uvicorn raises the signal again.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        if settings.workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])
