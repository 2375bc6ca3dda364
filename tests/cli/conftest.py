import os
import sys
from types import SimpleNamespace

import pytest

from mastermind.cli.main import main
from mastermind.cli.terminal import keyboard


@pytest.fixture
def command(monkeypatch, capsys):
    """Run a command in this process, which spares each test the imports."""
    for name in [name for name in os.environ if name.startswith("MASTERMIND_")]:
        monkeypatch.delenv(name)

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["mastermind", *map(str, arguments)])
        status = main()
        out, err = capsys.readouterr()
        complaints = [line for line in err.splitlines() if line.startswith("mastermind: ")]
        assert len(complaints) == status
        return SimpleNamespace(out=out, complaint=complaints[0] if complaints else None)

    return run


@pytest.fixture
def typing(command, monkeypatch):
    """Run a command in this process, with these lines piped to it."""

    def run(lines, *arguments):
        monkeypatch.setattr(keyboard, "piped_lines", lambda: iter(lines))
        return command(*arguments)

    return run


@pytest.fixture
def person(command, monkeypatch):
    """The same, but with someone at a terminal who types the lines, and then Ctrl-D."""

    def run(lines, *arguments):
        lines = iter(lines)

        def type_a_line(prompt):
            print(prompt, end="")
            if (line := next(lines, None)) is None:
                raise EOFError
            return line

        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
            patch.setattr("builtins.input", type_a_line)
            return command(*arguments)

    return run
