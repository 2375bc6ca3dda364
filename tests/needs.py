import os
import socket

import pytest


def missing(what):
    """Skip for want of a program; in CI, which installs them all, fail instead."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def loopback(address):
    """Return this loopback address, or skip if the system lacks it. macOS has only 127.0.0.1."""
    with socket.socket() as probe:
        try:
            probe.bind((address, 0))
        except OSError:
            missing(f"the address {address}; on macOS, run: sudo ifconfig lo0 alias {address}")
    return address
