"""What a new route can rely on: its dependencies run, and what is not supported is refused."""

import asyncio
from typing import Annotated, Literal

import httpx
import pytest
from fastapi import Cookie, Depends, FastAPI, Header, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from mastermind.web.reading.forgiving import forgiving_router
from mastermind.web.responses.successes import json_response
from tests.calls import refused


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")
    size: int


class Order(BaseModel):
    colour: Literal["red", "blue"] = "red"
    items: Annotated[list[Item], Field(max_length=2)] | None = None


def client_of(endpoint, **options):
    router = forgiving_router("test")
    router.patch("/", **options)(endpoint)
    transport = httpx.ASGITransport(FastAPI(routes=router.routes))
    client = httpx.AsyncClient(transport=transport, base_url="http://test", trust_env=False)
    return lambda path, **request: asyncio.run(client.patch(path, **request))


def test_each_dependency_runs_once_and_before_the_endpoint():
    calls = []

    async def caller(name: Annotated[str, Header(alias="Caller")]):
        calls.append(name)
        return name

    async def check(name: Annotated[str, Depends(caller)]):
        calls.append(f"checked {name}")

    async def endpoint(name: Annotated[str, Depends(caller)], n: Annotated[int, Query()] = 1):
        return json_response([name, n, *calls])

    patch = client_of(endpoint, dependencies=[Depends(check)])
    assert patch("/?n=2", headers={"Caller": "Ann"}).json() == ["Ann", 2, "Ann", "checked Ann"]
    refused(patch("/"), 422, "invalid_request", "Caller")


async def yields():
    yield


async def with_cookie(key: Annotated[str, Cookie()]): ...
async def with_response(response: Response): ...
async def with_bare_query(after: int = 0): ...
async def with_yield(value: Annotated[None, Depends(yields)]): ...
def blocking(): ...


@pytest.mark.parametrize(
    "endpoint", [with_cookie, with_response, with_bare_query, with_yield, blocking]
)
def test_what_is_not_supported_is_refused_at_import(endpoint):
    with pytest.raises(TypeError, match="must be"):
        client_of(endpoint)


@pytest.mark.parametrize(
    ("body", "field", "ending"),
    [
        ({"colour": "pink"}, "colour", "is not valid: input should be 'red' or 'blue'."),
        ({"items": [{"size": 1}] * 3}, "items", "at most 2 items after validation, not 3."),
        ({"items": [{"sise": 1}]}, "items.0.sise", "is unknown; use size."),
        ({"items": [7]}, "items.0", "must be an object, not 7."),
    ],
)
def test_any_error_of_pydantic_gets_a_true_sentence(body, field, ending):
    async def endpoint(body: Order): ...

    response = client_of(endpoint)("/", json=body)
    assert refused(response, 422, "invalid_request", field).endswith(ending)
