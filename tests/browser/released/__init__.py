"""What the pages of earlier releases stored, and the source of those releases."""

import shutil
import subprocess

from tests.servers import ROOT

COMMITS = {"1.0.0": "656d8d1", "1.1.0": "ceb81a4", "2.0.0": "4021c58"}


def unpack_release(release, folder):
    """Return the PYTHONPATH with which `mastermind` is that release."""
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, COMMITS[release]], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder, filter="data")
    return str(folder / "api")
