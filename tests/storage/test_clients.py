"""The writer serves clients in turn, and charges each for the time of its jobs."""

import asyncio
import time

import pytest

from mastermind.service.bootstrap import open_service
from mastermind.settings import Settings
from mastermind.storage.clients import current_client

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Client:
    def __init__(self, name, rest=0.0):
        self.name, self.rest, self.charged = name, rest, 0.0

    def charge(self, seconds):
        self.charged += seconds

    def rest_seconds(self):
        return self.rest

    def write(self, service, order):
        current_client.set(self)
        return service.store.writer.alone(lambda _: order.append(self.name))


def burn_10_ms(_):
    end = time.thread_time() + 0.01
    while time.thread_time() < end:
        pass


async def test_clients_take_turns(database):
    ann, bob, cat, order = Client("ann"), Client("bob"), Client("cat"), []
    async with open_service(Settings(database=database)) as service:
        await asyncio.gather(*(one.write(service, order) for one in [ann] * 3 + [bob] * 2 + [cat]))
    assert order == ["ann", "bob", "cat", "ann", "bob", "ann"]


async def test_a_client_that_has_to_rest_is_passed_over_until_it_has(database):
    ann, bob, order = Client("ann", rest=1.0), Client("bob"), []
    async with open_service(Settings(database=database)) as service:
        await asyncio.gather(*(one.write(service, order) for one in [ann, ann, bob, bob]))
    assert order == ["ann", "bob", "bob", "ann"]


async def test_time_in_a_thread_is_charged_to_the_client(postgres):
    current_client.set(ann := Client("ann"))
    async with open_service(Settings(database=postgres.new_database())) as service:
        await service.store.writer.alone(burn_10_ms)
        await service.store.read(burn_10_ms)
    assert ann.charged >= 0.02


async def test_a_read_waits_for_only_a_few_of_another_client(postgres):
    ann, bob, order = Client("ann"), Client("bob"), []
    async with open_service(Settings(database=postgres.new_database())) as service:

        async def read(client):
            current_client.set(client)
            await service.store.read(lambda _: order.append(client.name))

        await read(bob)
        await asyncio.gather(*map(read, [ann] * 60 + [bob]))
    assert "bob" in order[1:30]
