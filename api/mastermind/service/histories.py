"""Reading a game's turns a page at a time, so that a long game does not delay other requests."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from mastermind.domain.game import GameState
from mastermind.domain.refusals import GameNotFound
from mastermind.domain.scoring import Turn
from mastermind.service.bootstrap import Service
from mastermind.storage.records import games

PAGE_TURNS = 200


async def pages(service: Service, game: GameState, after: int = 0) -> AsyncIterator[list[Turn]]:
    """Yield the turns that `game` had when it was loaded, leaving out the first `after`.

    A stored turn never changes, so the pages fit together though each is a read of its own.
    """
    for start in range(after, game.turns, PAGE_TURNS):
        await asyncio.sleep(0)  # lets other requests run; a read from SQLite never yields
        page = await service.store.read(
            partial(games.load_turns, game=game, after=start, most=PAGE_TURNS)
        )
        if not page:
            raise GameNotFound  # it was deleted in the meantime
        yield page
