"""The examples in the README, docs/python.md and the docstrings print what they claim to."""

import doctest
import re

import pytest

from mastermind.library import game, position, puzzle
from tests.servers import ROOT

PAGE = (ROOT / "docs/python.md").read_text("utf-8")
PROGRAMS = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_the_sessions(name):
    page = (ROOT / name).read_text("utf-8")
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(session, {}, name, None, 0)
    assert tuple(doctest.DocTestRunner().run(examples)) == (0, page.count(">>> "))


@pytest.mark.parametrize("number", range(PAGE.count("```python")))
def test_the_programs(number, capsys):
    program, shown = PROGRAMS[number]
    exec(program, {})
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("module", [game, position, puzzle])
def test_the_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert failed == 0 < attempted
