import os
import sys
from pathlib import Path

import pytest

from tests.servers import Service


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("clients") / "games.db") as service:
        yield service.url


def test_a_generated_typescript_client_checks_and_plays(run, clone, url):
    folder = clone / "examples/typescript"
    run("npm", "ci", "--no-audit", "--no-fund", cwd=folder)
    assert run("npm", "start", "--", url, cwd=folder).endswith(" correct\n")


def test_a_generated_python_client_checks_and_plays(run, clone, url, monkeypatch):
    monkeypatch.chdir(clone / "examples/python")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    options = "--path ../../openapi/openapi.json --meta none --output-path mastermind_client"
    run("openapi-python-client", "generate", *options.split(), "--fail-on-warning")
    run("mypy", "--strict", "play.py")
    assert run("python", "play.py", url).endswith(" correct\n")
