"""Ending a child process when its parent dies, even by kill -9."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable


def terminate() -> None:
    os.kill(os.getpid(), signal.SIGTERM)


def end_with_parent(end: Callable[[], object] = terminate) -> None:
    """If multiprocessing started this process, call `end` when its parent is gone."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        end()

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()
