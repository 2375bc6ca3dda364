"""How the tests and the benchmark start Chromium."""

import shutil

LAN_HOST = "mastermind.test"
# The headless shell comes first, because a new profile costs it much less.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--renderer-process-limit=1",  # or each profile also starts a spare process
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",  # two idle pages for each profile
    # The network is cut: no name resolves, except one that makes loopback an insecure origin.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    return next(filter(None, map(shutil.which, PROGRAMS)), None)
