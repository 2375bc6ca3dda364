"""The examples for agents, with the packages that they need and we do not depend on."""

import sys

import pytest

ENVIRONMENT = """
import gymnasium, numpy
from gymnasium.utils.env_checker import check_env
import environment

for board in {}, {"letters": 8, "length": 5}:
    check_env(gymnasium.make("Mastermind-v0", **board).unwrapped)

assert gymnasium.make("Mastermind-v0", render_mode=None).unwrapped.render() is None
env = gymnasium.make("Mastermind-v0", render_mode="ansi")
env.reset(seed=1)
turns, reward, is_over, _, info = env.step(numpy.array([0, 0, 0, 0]))
assert (round(reward, 3), is_over, turns[0, :4].tolist()) == (-0.535, False, [0, 0, 0, 0])
while not is_over:
    hint = env.unwrapped.game.position.hint().guess
    turns, reward, is_over, _, info = env.step(numpy.array(["ABCDEF".index(c) for c in hint]))
    assert reward == 0
assert info["solved"]
assert env.render().startswith("AAAA correct letters: ")
"""
MCP_CLIENT = """
import asyncio, sys
from mcp import Client, StdioServerParameters

async def main():
    server = StdioServerParameters(command=sys.executable, args=["mcp_server.py"])
    async with Client(server) as client:
        print(*sorted(tool.name for tool in (await client.list_tools()).tools))
        for tool, arguments in [
            ("start_game", {"seed": 7}),
            ("guess", {"letters": "AAB"}),
            ("guess", {"letters": "bbcc"}),
            ("explain", {}),
            ("hint", {}),
            ("guess", {"letters": "EAEE"}),
            ("start_game", {"colours": 8}),
            ("start_game", {"number_of_letters": 8, "allow_repeats": False}),
            ("guess", {"letters": "AAGH"}),
        ]:
            result = await client.call_tool(tool, arguments)
            print(result.is_error, result.content[0].text)

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def python(run, clone, tmp_path_factory):
    venv = tmp_path_factory.mktemp("agents")
    folder = clone / "examples/agents"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    install = "-m", "pip", "--python", venv, "install", "--no-compile"
    run(sys.executable, *install, clone, "--requirement", folder / "requirements.txt")
    return lambda *arguments: run(venv / "bin/python", *arguments, cwd=folder)


def test_the_environment_passes_gymnasium_s_check_and_rewards_best_play(python):
    python("-W", "error", "-c", ENVIRONMENT)
    assert python("environment.py").strip()


def test_the_sdk_s_client_plays_through_the_mcp_server(python):
    *lines, unknown_setting, larger, repeated = python("-c", MCP_CLIENT).splitlines()
    tools, started, refused, missed, explained, hint, won = lines
    assert tools == "explain guess hint start_game"
    assert started == "False Find 4 letters from ABCDEF within 10 guesses."
    assert refused.startswith("True ")
    assert refused.endswith("The guess has 3 letters; the pattern has 4.")
    assert missed == "False 0 in place, 0 elsewhere. Guesses left: 9."
    assert "B and C are out" in explained
    assert hint.startswith("False Try ")
    assert won == "False 4 in place, 0 elsewhere. The game is solved: the pattern was EAEE."
    assert unknown_setting.startswith("True start_game does not take colours; it takes number_of")
    assert larger == "False Find 4 letters from ABCDEFGH within 10 guesses."
    assert repeated.startswith("True ")
