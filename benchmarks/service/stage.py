"""Servers and databases to measure, all removed at the end."""

import os
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import Engine, create_engine, insert, text

from benchmarks.service import rivals
from benchmarks.service.load import Load
from mastermind.domain.board import Board
from mastermind.domain.game import GameState
from mastermind.domain.ids import new_id
from mastermind.domain.rules import Rules
from mastermind.domain.secret import Secret
from mastermind.service.games import Move, play_all
from mastermind.storage.connections.database import Database
from mastermind.storage.records import games
from mastermind.storage.schema import migrate
from tests.servers import ROOT, Service, free_port

PATTERN = "FACE"
STEP = 5000
GAMES = 1000
FIVE_TURNS = ("AABB", "ABCD", "CCDE", "EEFF", "FABC")


def rows_in(engine: Engine, table: str) -> int:
    with engine.connect() as connection:
        return connection.scalar(text(f"SELECT count(*) FROM {table}"))


def guess_paths(ids: list[str]) -> list[str]:
    return [f"/games/{id}/guesses" for id in ids]


def move(game_id: str, guess: str) -> Move:
    return Move(game_id, guess, key=None, expected_turn=None, made_at=time.time())


def new_game() -> GameState:
    return GameState.start(Secret.make(Rules(Board(6, 4)), pattern=PATTERN), time.time())


class Ours:
    """`mastermind serve` with its default settings, on a database that can be filled directly."""

    def __init__(self, stage: "Stage", location: str | None = None, **variables: str) -> None:
        self.location = location = location or str(stage.new_file())
        self.database = Database(location)
        stage.callback(self.database.close)
        migrate(self.database)
        self.service = stage.enter_context(Service(location, **variables))

    def fill(self, size: int, guesses: tuple[str, ...] = (), make=new_game) -> list[str]:
        ids = []
        for done in range(0, size, STEP):
            batch = [make() for _ in range(min(STEP, size - done))]
            self.database.write(partial(games.add, new_games=batch))
            for guess in guesses:
                self.database.write(partial(play_all, moves=[move(g.id, guess) for g in batch]))
            ids += [game.id for game in batch]
        os.sync()
        return ids

    def guesses(self, ids: list[str], **options) -> Load:
        stored = partial(rows_in, self.database.readers, "guesses")
        return Load(self.service.url, guess_paths(ids), stored=stored, **options)

    def new_games(self) -> Load:
        body = '{"number_of_letters": 6, "pattern_length": 4}'
        stored = partial(rows_in, self.database.readers, "games")
        return Load(self.service.url, ["/games"], body=body, stored=stored)

    def reads(self, paths: list[str], **options) -> Load:
        return Load(self.service.url, paths, "GET", "", **options)

    def resident_megabytes(self) -> float:
        return psutil.Process(self.service.process.pid).memory_info().rss / 2**20


class Stage(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        # Not in /tmp, which is often in memory, where a commit costs nothing.
        (ROOT / "build").mkdir(exist_ok=True)
        folder = self.enter_context(TemporaryDirectory(dir=ROOT / "build"))
        self.files = (Path(folder, f"{number}.db") for number in count())

    def new_file(self) -> Path:
        return next(self.files)

    def rival(self, *app: str, **variables: str) -> str:
        """Served by uvicorn as ours is, but with no log."""
        port = str(free_port())
        quiet = ["--no-access-log", "--no-proxy-headers", "--no-server-header"]
        command = [sys.executable, "-m", "uvicorn", *app, "--port", port, *quiet]
        return self.enter_context(Service(None, command=command, **variables)).url

    def storing_nothing(self, app: str) -> Load:
        url = self.rival(f"benchmarks.service.rivals:{app}", "--lifespan", "off")
        return Load(url, guess_paths([new_id() for _ in range(1000)]))

    def tutorial(self, size: int) -> Load:
        file, ids = self.new_file(), [new_id() for _ in range(size)]
        engine = create_engine(f"sqlite:///{file}", connect_args={"timeout": 60})
        self.callback(engine.dispose)
        rivals.Base.metadata.create_all(engine)
        with engine.begin() as connection:
            connection.execute(insert(rivals.Game), [{"id": id, "pattern": PATTERN} for id in ids])
        app = "--factory", "benchmarks.service.rivals:tutorial"
        url = self.rival(*app, TUTORIAL_DATABASE=str(file))
        return Load(url, guess_paths(ids), stored=partial(rows_in, engine, "guesses"))
