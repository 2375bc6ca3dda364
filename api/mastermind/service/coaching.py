"""Asking the coach about a stored game or a history from elsewhere, or for a puzzle."""

from collections.abc import Callable
from functools import partial

from mastermind.coach.answers import Hint, Remaining, Review
from mastermind.coach.explaining.answers import Explanation
from mastermind.coach.puzzles.answers import Puzzle, PuzzleRequest
from mastermind.domain.game import GameState
from mastermind.domain.history import History
from mastermind.domain.rules import Rules
from mastermind.service import games, histories
from mastermind.service.bootstrap import Service
from mastermind.service.coach_pool import jobs
from mastermind.service.coach_pool.queue import Answer, Question


async def remaining_in_game(service: Service, client: str, game_id: str, listed: int) -> Remaining:
    game = await games.load_state(service, game_id)
    game.check_coach_allowed()
    return await ask(service, client, game, partial(jobs.count_patterns, listed=listed))


async def hint_in_game(service: Service, client: str, game_id: str, listed: int) -> Hint:
    game = await games.load_state(service, game_id)
    game.check_coach_allowed()
    game.check_in_progress()
    return await hint(service, client, game, listed)


async def review_of_game(service: Service, client: str, game_id: str) -> Review:
    game = await games.load_state(service, game_id)
    game.check_coach_allowed()
    game.check_over()
    return await review(service, client, game)


async def explanation_of_game(service: Service, client: str, game_id: str) -> Explanation:
    game = await games.load_state(service, game_id)
    game.check_coach_allowed()
    return await explanation(service, client, game)


async def hint(service: Service, client: str, subject: GameState | History, listed: int) -> Hint:
    return await ask(service, client, subject, partial(jobs.find_hint, listed=listed))


async def review(service: Service, client: str, subject: GameState | History) -> Review:
    return await ask(service, client, subject, jobs.write_review, is_long=True)


async def explanation(service: Service, client: str, subject: GameState | History) -> Explanation:
    return await ask(service, client, subject, jobs.write_explanation, is_long=True)


async def puzzle(service: Service, client: str, request: PuzzleRequest) -> Puzzle:
    async def prepare() -> Callable[[], Puzzle]:
        return partial(jobs.pose_puzzle, request)

    return await service.coach.ask(Question(client, request.board, is_long=True, prepare=prepare))


def rules_of(subject: GameState | History) -> Rules:
    return subject.rules if isinstance(subject, History) else subject.secret.rules


async def ask(
    service: Service,
    client: str,
    subject: GameState | History,
    advise: Callable[[History], Answer],
    is_long: bool = False,
) -> Answer:
    rules = rules_of(subject)

    async def prepare() -> Callable[[], Answer]:
        if isinstance(subject, History):
            return partial(advise, subject)
        # Plain tuples, since pickling 10,000 named ones would hold the GIL several times as long.
        rows = [tuple(turn) async for page in histories.pages(service, subject) for turn in page]
        return partial(jobs.advise_on_rows, advise, rules, rows)

    return await service.coach.ask(Question(client, rules.board, is_long, prepare))
