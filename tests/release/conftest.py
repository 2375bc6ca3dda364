"""These tests install packages, so they need the network and have a make target of their own."""

import shutil
import subprocess

import pytest

from tests.needs import missing
from tests.servers import ROOT


@pytest.fixture(scope="session")
def run():
    def run(program, *arguments, **options):
        if not shutil.which(program):
            missing(program)
        done = subprocess.run([program, *arguments], capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def clone(run, tmp_path_factory):
    """The last commit, outside the checkout."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", ROOT, folder)
    return folder
