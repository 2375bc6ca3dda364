"""The docs' examples are replayed, and nothing that users can set or see is left out of them."""

import re
import shutil
import subprocess

import pytest

from mastermind.cli.main import build_parser
from mastermind.settings import VARIABLES
from mastermind.web.responses.problems import STATUSES
from tests.needs import missing
from tests.servers import ROOT

PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in PAGES[page]])
def test_the_curl_sessions(page, sqlite_api):
    """In a `console` block, `$` starts a command, and `...` in its output stands for any text."""
    if not shutil.which("curl"):
        missing("curl")
    lines = "".join(re.findall(r"```console\n(.*?)```", PAGES[page], re.DOTALL)).splitlines()
    commands = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    shown = "".join(f"{line}\n" for line in lines if not line.startswith("$ "))
    script = commands.replace("localhost:8000", str(sqlite_api.base_url).rstrip("/"))
    printed = subprocess.check_output(["sh", "-ec", script], encoding="utf-8")
    assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed), printed


def test_each_error_code_is_in_the_guide_with_its_status():
    rows = re.findall(r"(?m)^\| (\d{3}) \| (.*?) \|", PAGES["docs/api.md"])
    listed = {(int(status), code) for status, codes in rows for code in re.findall(r"\w+", codes)}
    assert listed == {(status, kind.code) for kind, status in STATUSES.items()}


def test_each_call_is_in_the_guide(sqlite_api):
    for path, methods in sqlite_api.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {path}`" in "".join(PAGES.values())


def test_each_command_flag_and_variable_is_documented():
    manual = PAGES["docs/operations.md"] + PAGES["docs/terminal.md"] + PAGES["docs/arena.md"]
    for name in VARIABLES:
        assert f"`{name}`" in manual
    (commands,) = build_parser()._subparsers._group_actions
    for name, parser in commands.choices.items():
        assert f"mastermind {name}" in manual
        for flag in re.findall(r"--[a-z-]+", parser.format_usage()):
            assert flag in manual


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
