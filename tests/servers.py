"""The service on a loopback port: as a real process, or in a thread where a test must reach in."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

import httpx
import psutil
import uvicorn

from mastermind.service.bootstrap import open_service
from mastermind.settings import Settings
from mastermind.web.app import create_app
from mastermind.web.protocol import Protocol
from tests.templates import prefill

ROOT = Path(__file__).parents[1]
MASTERMIND = [sys.executable, "-m", "mastermind"]
# Below the ports that the system hands out, and apart for each test process, so that one stays
# free while its server restarts.
PORTS = count(10_000 + os.getpid() % 200 * 100)


def environment(**variables):
    """Ours, without a developer's own settings, which might name a database in use."""
    clean = {name: value for name, value in os.environ.items() if "MASTERMIND_" not in name}
    return clean | variables


def mastermind(*arguments, typed=b"", cwd=None, **variables):
    """Run a command to its end."""
    done = subprocess.run(
        [*MASTERMIND, *map(str, arguments)],
        input=typed.encode() if isinstance(typed, str) else typed,
        capture_output=True,
        cwd=cwd,
        env=environment(**variables),
        timeout=60,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def free_port():
    for port in PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} never held"
        time.sleep(0.02)
    return result


def client_for(url):
    limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
    return httpx.Client(base_url=url, timeout=30, limits=limits, trust_env=False, verify=False)


class Service:
    """`with Service(database) as service:` runs `mastermind serve`; see `.url`, `.api`, `.log`."""

    def __init__(self, database, *flags, port=0, command=None, **variables):
        serve = [*MASTERMIND, "serve", "--port", str(port), "--database", str(database), *flags]
        self.output = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = self.start(command or serve, environment(**variables))
        self.api = None

    def start(self, command, variables):
        return subprocess.Popen(
            command,
            stdout=self.output,
            stderr=subprocess.STDOUT,
            env=variables,
            start_new_session=True,
        )

    def __enter__(self):
        try:
            until(lambda: " http://" in self.log or self.process.poll() is not None, 600)
            assert " http://" in self.log, self.log
            self.url = "http://" + self.log.split(" http://")[1].split()[0]
            self.api = client_for(self.url)
            until(self.answers)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.api:
            self.api.close()
        try:
            self.stop()
        finally:
            self.kill()
            self.output.close()

    def answers(self):
        with suppress(httpx.ConnectError):
            return self.api.get("/health")

    @property
    def log(self):
        return Path(self.output.name).read_text()

    def children(self):
        """Its workers, or with one worker its coach's processes."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):  # it may have just ended
                if "spawn_main" in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):  # macOS raises that for zombies
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Clock:
    """The real time, until a test sets another."""

    def __init__(self):
        self.stopped_at = None

    def __call__(self):
        return self.stopped_at or time.time()

    def set(self, moment):
        self.stopped_at = datetime.fromisoformat(moment).timestamp()

    def advance(self, seconds):
        self.stopped_at = self() + seconds


class ServerInThread(uvicorn.Server):
    async def shutdown(self, sockets=None):
        self.lifespan.state["service"].feed.close()  # as the stop signal does in a real worker
        await super().shutdown(sockets)


@contextmanager
def serving(database, port=0, **settings):
    """An httpx client on the real app, served by uvicorn in a thread. See also its `.clock`."""
    settings, clock = Settings(database=str(prefill(database)), **settings), Clock()
    app = create_app(settings, partial(open_service, settings, clock))
    server = ServerInThread(
        uvicorn.Config(app, log_config=None, proxy_headers=False, http=Protocol)
    )
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            until(lambda: server.started or not thread.is_alive())
            assert server.started
            with client_for(f"http://127.0.0.1:{listener.getsockname()[1]}") as api:
                api.app, api.database, api.clock = app, str(database), clock
                yield api
        finally:
            server.should_exit = True
            thread.join()
