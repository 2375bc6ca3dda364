"""Mastermind as an MCP server on standard input and output. It holds one game at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from mastermind import Game, Refusal

server = MCPServer("Mastermind")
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
    letters: str = "A-F", pattern_length: int = 4, max_guesses: int = 10, seed: int | None = None
) -> str:
    """Draw a new secret pattern, in which letters may repeat."""
    global game
    with taking_turns():
        game = Game(None, pattern_length, letters=letters, max_guesses=max_guesses, seed=seed)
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
