"""A throwaway PostgreSQL server, from the binaries that are installed."""

import os
import shutil
import subprocess
import tempfile
from functools import cached_property
from itertools import count
from pathlib import Path

import psycopg

from tests.servers import free_port
from tests.templates import bring_up_to_date

PASSWORD = "hunter2-in-no-log"
# Debian and Homebrew keep the server's programs off the PATH.
INSTALLED_AT = ["usr/lib/postgresql/*", "opt/homebrew/opt/postgresql*", "usr/local/opt/postgresql*"]

# No test needs replication, recovery from a power cut, or a vacuum of each of its many databases.
LESS_WORK = [
    "wal_level=minimal",
    "max_wal_senders=0",
    "wal_init_zero=off",
    "full_page_writes=off",
    "autovacuum_naptime=1d",
]


def find_binaries():
    """Look for the server itself, since Homebrew's client package has an initdb too."""
    found = [file for at in INSTALLED_AT for file in sorted(Path("/").glob(f"{at}/bin/postgres"))]
    found.append(shutil.which("postgres"))
    return next((Path(server).resolve().parent for server in reversed(found) if server), None)


class Postgres:
    def __init__(self, durable=False):
        self.folder = Path(tempfile.mkdtemp(prefix="mastermind-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={durable}"
        if not durable:
            self.options += "".join(f" -c {setting}" for setting in LESS_WORK)
        self.names = (f"games{number}" for number in count())

    def run(self, program, *arguments):
        command = [find_binaries() / program, "-D", self.folder / "data", *arguments]
        variables = os.environ | {"LC_ALL": "C"}  # on macOS, the server does not start without it
        subprocess.run(
            command, user=self.user, cwd=self.folder, env=variables, check=True, capture_output=True
        )

    def __enter__(self):
        self.run("initdb", "-U", "mastermind", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self.run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self.options)

    def stop(self):
        self.run("pg_ctl", "stop", "-m", "immediate")

    def url(self, name):
        return f"postgresql://mastermind:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = next(self.names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    @cached_property
    def template(self):
        bring_up_to_date(url := self.new_database())
        return url.rpartition("/")[2]

    def migrated_database(self):
        return self.new_database(f"TEMPLATE {self.template}")
