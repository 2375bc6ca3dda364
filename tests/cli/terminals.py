"""A command at a real terminal."""

import os
import pty
import select
import subprocess

from tests.servers import MASTERMIND


class Terminal:
    def __init__(self, *arguments):
        self._own_side, self._its_side = pty.openpty()
        self.screen = ""
        self.program = subprocess.Popen(
            [*MASTERMIND, *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._its_side),
            env=os.environ | {"TERM": "dumb"},
            start_new_session=True,  # or a secret would be asked for at pytest's own terminal
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.program.kill()
        os.close(self._own_side), os.close(self._its_side)
        self.program.wait()  # only now: on macOS, a program's exit can wait for its unread output

    def has_output(self, seconds):
        return bool(select.select([self._own_side], [], [], seconds)[0])

    def wait_for(self, ending):
        while not self.screen.endswith(ending):
            assert self.has_output(30), self.screen
            self.screen += os.read(self._own_side, 1).decode().strip("\r\b")
            self.screen = self.screen.removesuffix("^D")  # macOS's libedit echoes Ctrl-D

    def press(self, keys):
        os.write(self._own_side, keys.encode())

    def answer(self, prompt, line):
        self.wait_for(prompt)
        self.press(f"{line}\n")
