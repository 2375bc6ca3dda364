import socket

import pytest

from mastermind.settings import Rate, Settings
from tests.postgres import PASSWORD
from tests.servers import free_port, mastermind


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
        (f"host=127.0.0.1 password={PASSWORD}", "cannot be read"),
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


def test_migrate_can_be_repeated(command, database):
    for _ in range(2):
        said = command("migrate", "--database", database).out
        assert said.endswith(" is up to date.\n")
        assert PASSWORD not in said


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("WORKERS", "0"),
        ("RATE_LIMIT", "fast"),
        ("METRICS", "maybe"),
        ("CORS_ORIGINS", "example.org"),
        ("TRUSTED_PROXIES", "nginx"),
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
    assert Settings.read({"port": "2", "workers": None}) == Settings(
        port=2,
        workers=3,
        rate_limit=None,
        metrics=True,
        cors_origins=("https://a.example", "http://localhost:5173"),
        trusted_proxies=(),
    )
