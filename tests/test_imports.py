import subprocess
import sys

import pytest

PROBE = """
import sys
before = set(sys.modules)
{}
print(*{{name.split(".")[0] for name in set(sys.modules) - before}} - sys.stdlib_module_names)
"""


def loaded_by(code):
    command = [sys.executable, "-c", PROBE.format(code)]
    return set(subprocess.check_output(command, input="6\n4\n", text=True).splitlines()[-1].split())


@pytest.mark.parametrize(
    "code",
    [
        "import mastermind.domain.challenge",
        "sys.argv[1:] = ['play']; from mastermind.cli.main import main; main()",
    ],
)
def test_the_rules_and_the_terminal_game_load_only_the_standard_library(code):
    assert loaded_by(code) == {"mastermind"}


def test_a_worker_does_not_load_numpy():
    assert loaded_by("import mastermind.asgi") & {"fastapi", "numpy"} == {"fastapi"}
