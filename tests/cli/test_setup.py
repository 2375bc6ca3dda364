import asyncio
import os
import socket
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import patch

import pytest

from mastermind.cli.serve import listen
from mastermind.settings import Rate, Settings
from tests.forked import ForkedService
from tests.postgres import PASSWORD
from tests.servers import ROOT, free_port, mastermind

KEY = "0123456789abcdef"


def test_a_taken_port_gets_one_line_and_makes_no_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = mastermind("serve", cwd=tmp_path, MASTERMIND_PORT=str(taken.getsockname()[1]))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is taken; stop what uses it" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("location", "advice"),
    [
        ("{folder}/missing/games.db", "Cannot write to"),
        ("{folder}", "check its path"),
        ("", "is empty"),
        ("~no-such-user/games.db", "Cannot write to"),
        (f"host=127.0.0.1 port={{closed}} password={PASSWORD}", "check that the server runs"),
        (f"postgresql//user:{PASSWORD}@127.0.0.1/games", "cannot be read"),
        ("sqlite://", "give the path of a database file"),
        (f"mysql://user:{PASSWORD}@127.0.0.1/games", "not mysql"),
        (f"postgres://user:{PASSWORD}@127.0.0.1:{{closed}}/games", "check that the server runs"),
        (
            f"postgres://127.0.0.1:{{closed}}/games?password={PASSWORD}",
            "check that the server runs",
        ),
        (f"postgresql://user:{PASSWORD}@127.0.0.1:port/games", "cannot be read"),
        (f"postgresql://user:a@{PASSWORD}@127.0.0.1/games", "%40"),
        (f"postgresql:/user:{PASSWORD}@127.0.0.1/games", "cannot be read"),
    ],
)
def test_a_database_that_cannot_be_used(command, tmp_path, location, advice):
    location = location.format(folder=tmp_path, closed=free_port())
    complaint = command("serve", "--port", 0, "--database", location).complaint
    assert advice in complaint
    assert PASSWORD not in complaint


def test_migrate_can_be_repeated(command, empty_database):
    for _ in range(2):
        said = command("migrate", "--database", empty_database).out
        assert said.endswith(" is up to date.\n")
        assert PASSWORD not in said


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("WORKERS", "0"),
        ("RATE_LIMIT", "fast"),
        ("METRICS", "maybe"),
        ("IDLE_TIMEOUT", "0"),
        ("ROOT_PATH", "https://example.org/mm"),
        ("ROOT_PATH", "/mm/.."),
        ("CORS_ORIGINS", "example.org"),
        ("TRUSTED_PROXIES", "nginx"),
        *(("KEEP_DAYS", days) for days in ("0", "0.0", "-1", "nan", "inf", "90d", "1,5")),
    ],
)
def test_a_bad_variable_is_named(command, monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(f"MASTERMIND_{name}", value)
    complaint = command("migrate", "--database", tmp_path / "games.db").complaint
    assert f"MASTERMIND_{name}: " in complaint
    assert value in complaint


@pytest.mark.usefixtures("command")
def test_variables_are_read_and_a_flag_wins(monkeypatch):
    assert Settings.read().rate_limit == Rate(6000, "minute")
    for name, value in {
        "HOST": "",
        "PORT": "1",
        "WORKERS": " 3 ",
        "RATE_LIMIT": "OFF",
        "METRICS": "on",
        "CORS_ORIGINS": "https://A.example/, http://localhost:5173",
        "TRUSTED_PROXIES": "",
    }.items():
        monkeypatch.setenv(f"MASTERMIND_{name}", value)
    assert Settings.read({"port": "2", "workers": None}).model_dump(exclude_defaults=True) == {
        "port": 2,
        "workers": 3,
        "rate_limit": None,
        "metrics": True,
        "cors_origins": ("https://a.example", "http://localhost:5173"),
        "trusted_proxies": (),
    }


def test_the_help_gives_the_real_defaults(command, capsys):
    with pytest.raises(SystemExit):
        command("serve", "--help")
    shown = " ".join(capsys.readouterr().out.split())
    for name in ("host", "port", "workers", "database"):
        assert f"MASTERMIND_{name.upper()}, or {getattr(Settings(), name)}" in shown


def test_keys_are_a_list_and_no_secret_is_in_a_repr(monkeypatch):
    monkeypatch.setenv("MASTERMIND_API_KEYS", f" {KEY}, {KEY}2 ")
    settings = Settings.read({"database": f"postgresql://user:{PASSWORD}@127.0.0.1/games"})
    assert [key.get_secret_value() for key in settings.api_keys] == [KEY, f"{KEY}2"]
    assert KEY not in f"{settings} {settings!r}"
    assert PASSWORD not in f"{settings} {settings!r}"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (f"{KEY},{KEY[:15]}", "Key 2 has under 16 characters"),
        (f'["{KEY}"]', "Key 1 has a quotation mark"),
        (f"{KEY}\xe9", "not ASCII"),
    ],
)
def test_a_bad_key_stops_the_start_and_is_not_quoted(command, monkeypatch, keys, cause):
    monkeypatch.setenv("MASTERMIND_API_KEYS", keys)
    complaint = command("serve").complaint
    assert "MASTERMIND_API_KEYS: " in complaint
    assert cause in complaint
    assert KEY[:15] not in complaint


@patch.dict(os.environ, MASTERMIND_WORKERS="3", MASTERMIND_PORT="tcp://192.0.2.11:80")
def test_a_file_gives_what_no_flag_or_variable_gives(tmp_path):
    lines = [
        "# as Notepad saves it",
        "MASTERMIND_HOST=file",
        "MASTERMIND_WORKERS=2",
        "export MASTERMIND_PORT = 81",
        "",
        'MASTERMIND_KEEP_DAYS="0.5"  # twelve hours',
        "PGPASSWORD=a${b}#c",
    ]
    (tmp_path / "env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    os.environ.pop("PGPASSWORD", None)
    settings = Settings.read({"host": "flag", "env_file": str(tmp_path / "env")})
    assert (settings.host, settings.workers, settings.port) == ("flag", 3, 81)
    assert Settings.read().keep_days == 0.5, "workers find it in their environment"
    assert os.environ["PGPASSWORD"] == "a${b}#c"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (f"MASTERMIND_API_KEYS={KEY}".encode("utf-16"), "save it as UTF-8"),
        (f'A=b\n\nMASTERMIND_API_KEYS="{KEY}'.encode(), "line 3: write a setting as NAME=value"),
        (f"MASTERMIND_API_KEYS=a{KEY},\n{KEY}".encode(), "line 2: write a setting as NAME=value"),
        (f"MASTERMIND_API_KEY={KEY}".encode(), 'there is no setting "MASTERMIND_API_KEY"'),
    ],
)
def test_a_file_that_cannot_be_used_stops_the_start(command, tmp_path, content, cause):
    if content:
        (tmp_path / "env").write_bytes(content)
    complaint = command("serve", "--env-file", tmp_path / "env").complaint
    assert cause in complaint
    assert KEY not in complaint


def test_the_port_that_kubernetes_injects_is_ignored(command, monkeypatch, tmp_path):
    monkeypatch.setenv("MASTERMIND_PORT", "tcp://192.0.2.11:80")
    assert Settings.read().port == 8000
    assert command("migrate", "--database", tmp_path / "games.db").complaint is None
    assert "--port: " in command("serve", "--port", "tcp://192.0.2.11:80").complaint


@pytest.mark.usefixtures("command")
@pytest.mark.parametrize(("typed", "meant"), [("mm", "/mm"), ("/a/b.c/", "/a/b.c"), ("/", "")])
def test_a_root_path_may_be_written_with_or_without_slashes(typed, meant):
    assert Settings.read({"root_path": typed}).root_path == meant


def test_version():
    release = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    done = mastermind("--version")
    assert (done.returncode, done.stdout) == (0, f"mastermind {release}\n")


def test_without_uvloop_replies_are_not_held_back():
    async def accept_one():
        accepted = asyncio.Queue()
        listener = listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, to: accepted.put_nowait(to), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted.get()
                option = socket.IPPROTO_TCP, socket.TCP_NODELAY
                sends_at_once = writer.get_extra_info("socket").getsockopt(*option)
                writer.close()
        return sends_at_once

    assert asyncio.run(accept_one())


def test_an_idle_connection_is_closed_after_the_idle_timeout(tmp_path):
    assert Settings().idle_timeout > 60, "a load balancer must be the one to hang up"
    with ForkedService(tmp_path / "games.db", MASTERMIND_IDLE_TIMEOUT="1") as service:
        connection = HTTPConnection(service.url.removeprefix("http://"), timeout=30)
        with closing(connection):
            connection.request("GET", "/health")
            connection.getresponse().read()
            assert connection.sock.recv(1) == b""
