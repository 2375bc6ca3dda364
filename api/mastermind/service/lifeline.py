"""Leaving no process behind, even after kill -9."""

import multiprocessing
import os
import signal
import threading


def end_with_parent() -> None:
    """If multiprocessing started this process, it gets SIGTERM when its parent is gone."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()
