"""The example units, with the settings that the docs give them, in a folder of their own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.calls import SETTINGS, created, refused, sql
from tests.needs import missing
from tests.servers import ROOT, Service, environment


@pytest.fixture
def units(tmp_path):
    def relocated(text):
        text = text.replace("/opt/mastermind/bin", str(Path(sys.executable).parent))
        return text.replace("/var/lib/", f"{tmp_path}/").replace("/etc/", f"{tmp_path}/")

    guide = (ROOT / "docs/operations.md").read_text("utf-8")
    settings = re.search(r"mastermind\.env (<<END\n.*?\nEND\n)", guide, re.DOTALL)[1]
    subprocess.run(["sh", "-ec", f"cat >mastermind.env {relocated(settings)}"], cwd=tmp_path)
    for unit in (ROOT / "examples/systemd").iterdir():
        (tmp_path / unit.name).write_text(relocated(unit.read_text()))
    return tmp_path


def commands_of(unit):
    lines = re.findall(r"(?m)^ExecStart=(.*)", unit.read_text())
    return [shlex.split(line.replace("%%", "%").replace("$$", "$")) for line in lines]


def test_systemd_accepts_them(units):
    program = shutil.which("systemd-analyze") or missing("systemd-analyze")
    files = [units / unit.name for unit in (ROOT / "examples/systemd").iterdir()]
    done = subprocess.run([program, "verify", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "mastermind" not in done.stderr, "a warning does not change the status"


def test_the_service_wants_its_key_and_the_backup_replaces_an_old_one(units):
    (units / "mastermind").mkdir()
    (backups := units / "mastermind-backups").mkdir()
    (old := backups / "games-old.db").touch()
    os.utime(old, (0, 0))
    key = re.search(r"API_KEYS=(.*)", (units / "mastermind.env").read_text())[1]
    (serve,) = commands_of(units / "mastermind.service")
    with Service(None, command=[*serve, "--port", "0"]) as service:
        refused(service.api.post("/games", json=SETTINGS), 401, "api_key_required")
        created(service.api.post("/games", json=SETTINGS, headers={"X-API-Key": key}))
        for command in commands_of(units / "mastermind-backup.service"):
            subprocess.run(command, cwd=backups, env=environment(), check=True)
        assert key not in service.log
    (backup,) = backups.iterdir()
    assert sql(backup, "SELECT count(*) FROM games") == [(1,)]
