import os

import pytest


def missing(what):
    """Skip for want of a program; in CI, which installs them all, fail instead."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
