"""Mastermind as an MCP server on standard input and output. It holds one game at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from mastermind import Game, Refusal


class StrictServer(MCPServer):
    """Refuses an argument that a tool does not take. The SDK would silently ignore it."""

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            known = tool.input_schema.get("properties", {})
            if tool.name == name and (unknown := arguments.keys() - known):
                takes = ", ".join(known) or "nothing"
                raise ToolError(f"{name} does not take {min(unknown)}; it takes {takes}.")
        return await super().call_tool(name, arguments, context)


server = StrictServer("Mastermind")
game = Game(6, 4, max_guesses=10)
one_call_at_a_time = Lock()  # the SDK runs each call in a thread


@contextmanager
def taking_turns() -> Iterator[None]:
    """Wait for other calls, and show the agent why a move was refused, so that it can try again."""
    try:
        with one_call_at_a_time:
            yield
    except Refusal as refusal:
        raise ToolError(refusal.detail) from None


@server.tool()
def start_game(
    number_of_letters: int | None = None,
    pattern_length: int = 4,
    letters: str | None = None,
    allow_repeats: bool = True,
    allow_repeats_in_guesses: bool | None = None,
    max_guesses: int = 10,
    hard_mode: bool = False,
    seed: int | None = None,
) -> str:
    """Draw a new secret pattern. The letters are A to F, unless you give their number, or your own
    such as RGBYOP or 0-9. In hard mode, each guess must fit all earlier replies."""
    global game
    with taking_turns():
        game = Game(
            6 if number_of_letters is None and letters is None else number_of_letters,
            pattern_length,
            letters=letters,
            allow_repeats=allow_repeats,
            allow_repeats_in_guesses=allow_repeats_in_guesses,
            max_guesses=max_guesses,
            hard_mode=hard_mode,
            seed=seed,
        )
        return f"Find {pattern_length} letters from {game.letters} within {max_guesses} guesses."


@server.tool()
def guess(letters: str) -> str:
    """Play a guess, such as AABB. A guess that is refused costs no turn."""
    with taking_turns():
        reply = game.guess(letters)
    in_place = reply.letters_in_correct_place
    score = f"{in_place} in place, {reply.correct_letters - in_place} elsewhere."
    if reply.pattern:
        return f"{score} The game is {reply.status}: the pattern was {reply.pattern}."
    return f"{score} Guesses left: {reply.guesses_left}."


@server.tool()
def hint() -> str:
    """Ask the coach for the best next guess, and for its reason."""
    with taking_turns():
        best = game.position.hint()
    return f"Try {best.guess}. {best.reason}"


@server.tool()
def explain() -> str:
    """Say, step by step, what is certain after the replies so far."""
    with taking_turns():
        steps = game.position.explain().steps
    return "\n".join(step.text for step in steps) or "Nothing is certain yet."


if __name__ == "__main__":
    server.run()
