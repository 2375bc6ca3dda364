"""What the service is measured against: uvicorn alone, FastAPI alone, and the tutorial's way."""

import json
import os
from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException
from pydantic import BaseModel, Field
from sqlalchemy import ForeignKey, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
from starlette.types import Receive, Scope, Send

from mastermind.domain.scoring import Turn, compare


class NewGuess(BaseModel):
    guess: str = Field(pattern="^[A-O]{1,100}$")


class GuessResult(BaseModel):
    turn: int
    guess: str
    correct_letters: int
    letters_in_correct_place: int
    message: str
    status: str = "in_progress"
    guesses_left: int | None = None
    pattern: str | None = None
    salt: str | None = None


async def bare(scope: Scope, receive: Receive, send: Send) -> None:
    """The limit of this stack: uvicorn with no framework. It parses the body, and answers."""
    guess = json.loads((await receive())["body"])["guess"]
    body = json.dumps({"turn": 1, "guess": guess, "correct_letters": 2}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 201, "headers": headers})
    await send({"type": "http.response.body", "body": body})


floor = FastAPI()


@floor.post("/games/{id}/guesses", status_code=201)
async def store_nothing(id: str, body: NewGuess) -> GuessResult:
    return GuessResult(
        turn=1,
        guess=body.guess,
        correct_letters=2,
        letters_in_correct_place=1,
        message="correct letters: 2, letters in correct place: 1",
    )


class Base(DeclarativeBase):
    pass


class Game(Base):
    __tablename__ = "games"
    id: Mapped[str] = mapped_column(primary_key=True)
    pattern: Mapped[str]
    turns: Mapped[int] = mapped_column(default=0)


class Guess(Base):
    __tablename__ = "guesses"
    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey(Game.id), index=True)
    turn: Mapped[int]
    guess: Mapped[str]
    correct_letters: Mapped[int]
    letters_in_correct_place: Mapped[int]


def tutorial() -> FastAPI:
    # Two favours, without which it fails at 64 connections: a larger pool and a longer lock wait.
    engine = create_engine(
        f"sqlite:///{os.environ['TUTORIAL_DATABASE']}", pool_size=100, connect_args={"timeout": 60}
    )
    app = FastAPI()

    def open_session() -> Iterator[Session]:
        with Session(engine) as session:
            yield session

    @app.post("/games/{id}/guesses", status_code=201)
    def play(
        id: str, body: NewGuess, session: Annotated[Session, Depends(open_session)]
    ) -> GuessResult:
        game = session.get(Game, id)
        if game is None:
            raise HTTPException(404)
        game.turns += 1
        turn = Turn(game.turns, body.guess, *compare(game.pattern, body.guess))
        session.add(Guess(game_id=id, **turn._asdict()))
        session.commit()
        return GuessResult(**turn._asdict(), message=turn.message)

    return app
