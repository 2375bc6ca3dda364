"""Over HTTP: one address does not keep another waiting, and no request's cost is unbounded."""

import asyncio
import json

import pytest

from mastermind.service.coach_pool import queue as coach_queue
from mastermind.service.coach_pool.processes import CoachProcess
from tests.calls import refused, start
from tests.servers import until
from tests.wire import Wire, post

CLASSIC = {"number_of_letters": 6, "pattern_length": 4}
TURN = {"guess": "AABB", "correct_letters": 0, "letters_in_correct_place": 0}
BUSY, PLAYER = "192.0.2.1", "192.0.2.2"


def test_a_question_is_dropped_when_its_client_leaves(sqlite_api, monkeypatch):
    asked, coaches, may_answer = [], [], []
    real_ask, real_answer = coach_queue.Coach.ask, CoachProcess.answer

    async def ask(coach, question):
        coaches.append(coach)
        return await real_ask(coach, question)

    async def answer(process, question):
        asked.append(question.args[0].rules.board.number_of_letters)
        while not may_answer:
            await asyncio.sleep(0.01)
        return await real_answer(process, question)

    def send(path, letters, address):
        request = post(path, f"number_of_letters={letters}&pattern_length=2")
        wire = Wire(
            sqlite_api, request.replace(b"Host:", f"X-Forwarded-For: {address}\r\nHost:".encode())
        )
        until(lambda: len(coaches) == letters)
        return wire

    monkeypatch.setattr(coach_queue.Coach, "ask", ask)
    monkeypatch.setattr(CoachProcess, "answer", answer)
    with send("/hints", 1, BUSY) as first, send("/hints", 2, BUSY) as second:
        send("/reviews", 3, BUSY).close()
        until(lambda: coaches[0].waiting == 1)
        with send("/reviews", 4, PLAYER) as player:
            may_answer.append(True)
            assert [wire.reply().status_code for wire in (first, second, player)] == [200] * 3
    assert asked == [1, 4, 2]


@pytest.mark.parametrize(
    ("more", "first_field", "errors"),
    [
        ({"guesses": [TURN] * 30 + [1] * 20_000}, "guesses.30", 1),
        ({"guesses": [{}] * 20_000}, "guesses.0.guess", 2),
        ({f"f{number}": 1 for number in range(5000)}, "f0", 20),
    ],
)
def test_thousands_of_mistakes_get_a_short_reply(sqlite_api, more, first_field, errors):
    reply = sqlite_api.post("/hints", content=json.dumps(more | CLASSIC, separators=(",", ":")))
    refused(reply, 422, "invalid_request", first_field)
    assert len(reply.json()["errors"]) == errors


def test_a_query_may_have_100_parameters(sqlite_api):
    game = start(sqlite_api, "AAAA")
    query = "after=1" + "&cache-buster" * 99
    assert sqlite_api.get(f"{game}/guesses?{query}").json()["guesses"] == []
    refused(sqlite_api.get(f"{game}/guesses?{query}&more"), 422, "invalid_request", "query")
