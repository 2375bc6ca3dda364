"""The source of release 1.0.0, so that a benchmark can measure it beside today's code."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMIT = "656d8d1"


def released_source() -> Path:
    """Return the folder to put on a child process's PYTHONPATH, so that it runs that release."""
    folder = ROOT / "build" / COMMIT
    if not (folder / "migrations").is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT, "api", "migrations"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder / "api"
