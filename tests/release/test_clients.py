import os
import re
import sys
from pathlib import Path

import pytest

from tests.servers import ROOT, Service

LAST_RELEASE = "4021c58"  # 2.0.0


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("clients") / "games.db") as service:
        yield service.url


@pytest.fixture(scope="module", params=["HEAD", LAST_RELEASE])
def sources(request, run, tmp_path_factory):
    """The last commit, and then the last release, whose clients must still play."""
    folder = tmp_path_factory.mktemp("sources")
    archive = folder / "sources.tar"
    run("git", "archive", "--output", archive, request.param, cwd=ROOT)
    run("tar", "-xf", archive, cwd=folder)
    return folder


def test_a_generated_typescript_client_checks_and_plays(run, sources, url):
    folder = sources / "examples/typescript"
    run("npm", "ci", "--no-audit", "--no-fund", cwd=folder)
    assert run("npm", "start", "--", url, cwd=folder).endswith(" correct\n")


def test_a_generated_python_client_checks_and_plays(run, sources, url, monkeypatch):
    monkeypatch.chdir(sources / "examples/python")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    options = "--path ../../openapi/openapi.json --meta none --output-path mastermind_client"
    run("openapi-python-client", "generate", *options.split(), "--fail-on-warning")
    run("mypy", "--strict", "play.py")
    assert run("python", "play.py", url).endswith(" correct\n")


def test_the_typescript_of_the_guide_for_front_ends(run, clone, url):
    guide = (clone / "docs/front-ends.md").read_text("utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL))
    folder = clone / "examples/typescript"
    (folder / "streak.ts").write_text(blocks["ts"], "utf-8")
    commands = f"{blocks['sh'].rstrip()} {url}"
    assert run("sh", "-ec", commands, cwd=folder).endswith(blocks["text"])
