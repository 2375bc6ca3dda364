import json
import sys

import pytest

from tests.calls import start
from tests.servers import Service, environment


@pytest.fixture(scope="module")
def built(run, clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, clone)
    return folder


def plays_a_game(service):
    game = start(service.api, "AAAA")
    assert service.api.get(f"{game}/hint").status_code == 200
    seven = service.api.post("/hints", json={"number_of_letters": 7, "pattern_length": 4})
    assert seven.json()["optimal"], "the coach's data file is missing"
    assert service.api.post(f"{game}/guesses", content="guess=AABN").json()["message"] == "correct"
    assert {service.api.get(path).status_code for path in ("/", "/docs")} == {200}


@pytest.mark.parametrize("source", ["*.whl", "*.tar.gz", "git"])
def test_an_installed_package_serves(run, clone, built, tmp_path, monkeypatch, source):
    package = f"git+{clone.as_uri()}" if source == "git" else next(built.glob(source))
    monkeypatch.chdir(tmp_path)
    run(sys.executable, "-m", "venv", "venv")
    run(
        "venv/bin/pip",
        "install",
        "--no-compile",
        "--constraint",
        clone / "requirements.txt",
        package,
    )
    with Service(None, command=["venv/bin/mastermind", "serve", "--port", "0"]) as service:
        plays_a_game(service)
    assert (tmp_path / "mastermind.db").exists()


def test_make_run_on_a_fresh_clone(clone, tmp_path):
    variables = {"MASTERMIND_PORT": "0", "MASTERMIND_DATABASE": str(tmp_path / "chosen.db")}
    with Service(None, command=["make", "-C", clone, "run"], MAKEFLAGS="", **variables) as service:
        plays_a_game(service)
    assert (tmp_path / "chosen.db").exists()


def test_the_compose_file_is_valid(run, clone):
    config = run("docker-compose", "--profile", "postgres", "config", "--format", "json", cwd=clone)
    services = json.loads(config)["services"]
    assert services.keys() == {"mastermind", "mastermind-postgres", "postgres"}
    assert services["mastermind"]["volumes"][0]["target"] == "/data"


@pytest.mark.parametrize(
    ("variables", "address"),
    [
        ({}, "127.0.0.1"),
        ({"MASTERMIND_HOST": "localhost"}, "127.0.0.1"),
        ({"MASTERMIND_HOST": "127.0.0.1"}, "127.0.0.1"),
        ({"MASTERMIND_HOST": "0.0.0.0"}, "0.0.0.0"),
        ({"MASTERMIND_PUBLISH": "192.0.2.5"}, "192.0.2.5"),
    ],
)
def test_where_compose_publishes_the_service(run, clone, variables, address):
    command = ["docker-compose", "--profile", "postgres", "config", "--format", "json"]
    services = json.loads(run(*command, cwd=clone, env=environment(**variables)))["services"]
    for name, port in {"mastermind": "8000", "mastermind-postgres": "8001"}.items():
        (published,) = services[name]["ports"]
        assert (published["host_ip"], published["published"]) == (address, port)
