"""The OpenAPI description: what FastAPI generates, with our errors and examples filled in."""

from collections.abc import Iterable
from typing import Any

from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from starlette.routing import BaseRoute

from mastermind.coach.answers import GuessGrade
from mastermind.domain.account import PLAYER_KEY_HEADER
from mastermind.web.description.examples.accounts import account_calls
from mastermind.web.description.examples.challenges import challenge_calls
from mastermind.web.description.examples.coach import coach_calls
from mastermind.web.description.examples.explanations import explanation_calls
from mastermind.web.description.examples.games import game_calls
from mastermind.web.description.examples.leagues import league_calls
from mastermind.web.description.examples.matches import match_calls
from mastermind.web.description.examples.refusals import example_refusals
from mastermind.web.middleware import api_keys
from mastermind.web.middleware.cors import SAFE_METHODS
from mastermind.web.reading.dependencies import required_player_key
from mastermind.web.reading.forgiving import METHODS_WITH_BODY
from mastermind.web.responses import streams
from mastermind.web.responses.problems import MEDIA_TYPE, STATUSES, problem
from mastermind.web.schemas.problems import Problem

GUIDE = """\
The service draws a secret pattern of capital letters, and scores your guesses until one is right.

1. `POST /games` with `number_of_letters` and `pattern_length`, and keep the `id`.
2. `POST /games/{id}/guesses` until `status` is no longer `in_progress`.

In a guess's reply, `correct_letters` counts the letters that pattern and guess share, and
**includes** the `letters_in_correct_place`. The board game's white pegs are `letters_elsewhere`.

Anyone who has a game's id can play it. Send a new `Idempotency-Key` with each guess. After a
timeout or a 5xx, send the guess again with the same key, and it costs no second turn. To have the
service remember someone's games and statistics, get a key from `POST /players`, and send it as
`Player-Key`.

Every error is an RFC 9457 problem, with a stable `code` and a `detail` that you can show as it is.
A 4xx changes nothing. Expect new fields, codes and calls. A program that follows the docs keeps
working. Where a change has to break that, the changelog gives the upgrade step.
"""
TAGS = [
    {"name": "games", "description": "Start a game and play it."},
    {"name": "players", "description": "Someone's games, statistics and streak, on any device."},
    {"name": "coach", "description": "Hints, reviews, explanations and puzzles."},
    {"name": "challenges", "description": "One pattern for many players, and the daily puzzle."},
    {"name": "matches", "description": "Races, duels and tournaments, with live standings."},
    {"name": "leagues", "description": "A group's own daily puzzle, with a table."},
    {"name": "service", "description": "For operators."},
]
REFERENCE = "#/components/schemas/{model}"
WITHOUT_LOCATION = ("play_guess", "join_match")
EVERY_CALL = ["body_too_large", "rate_limited", "internal_error", "unavailable"]
EVERY_POST = ["malformed_body", "invalid_request"]
RESPONSE_HEADERS = {
    "Location": "The path of what was created.",
    "ETag": "Changes whenever the response does.",
    "Retry-After": "Seconds to wait before trying again.",
}


def describe(
    description: dict[str, Any], routes: Iterable[BaseRoute], has_api_keys: bool
) -> dict[str, Any]:
    schemas = description["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]  # we never send these
    shape = Problem.model_json_schema(ref_template=REFERENCE)
    schemas |= shape.pop("$defs") | {"Problem": shape}
    # Pydantic reads no descriptions from a base class.
    graded = TypeAdapter(GuessGrade).json_schema(ref_template=REFERENCE, mode="serialization")
    schemas["ReviewTurn"]["properties"] |= graded["properties"]
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)  # client generators would make a type for each title
            field.pop("default", None)  # openapi-typescript would make the field required

    calls = game_calls() | coach_calls() | explanation_calls() | challenge_calls() | match_calls()
    calls |= account_calls() | league_calls()
    for route in routes:
        if isinstance(route, APIRoute) and route.include_in_schema:
            method = min(route.methods or [])
            operation = description["paths"][route.path_format][method.lower()]
            operation["operationId"] = route.name
            add_example(operation, *calls[route.name])
            add_refusals(operation, route, method)
            if operation.get("security") == [{"player_key": []}] and takes_anyone(route):
                describe_player_key_as_optional(operation)
            if has_api_keys and api_keys.may_need_key(route):
                add_api_key(description, operation, api_keys.always_needs_key(route))
            add_headers(operation)
    description["paths"] = dict(sorted(description["paths"].items()))  # so /games comes first
    return description


def takes_anyone(route: APIRoute) -> bool:
    """Whether the call also works without a player's key."""
    return all(needed.call is not required_player_key for needed in route.dependant.dependencies)


def describe_player_key_as_optional(operation: dict[str, Any]) -> None:
    """Describe the key as a header, since generated clients require any key in `security`."""
    del operation["security"]
    operation.setdefault("parameters", []).append(
        {
            "name": PLAYER_KEY_HEADER,
            "in": "header",
            "required": False,
            "description": "A player's key, from `POST /players`.",
            "schema": {"type": "string"},
        }
    )


def add_example(operation: dict[str, Any], request: Any, response: Any) -> None:
    if request is not None:
        operation["requestBody"]["content"]["application/json"]["example"] = request
    success = next(iter(operation["responses"].values()))
    success["description"] = "Done."
    for status in operation["responses"].keys() & {"200", "201"}:
        for media_type, body in operation["responses"][status]["content"].items():
            is_stream = media_type == streams.MEDIA_TYPE
            body["example"] = (
                streams.as_event(response).decode() if is_stream else to_jsonable_python(response)
            )


def add_api_key(description: dict[str, Any], operation: dict[str, Any], is_required: bool) -> None:
    """Describe the API key. Do so only if keys are set, or generated clients would require one."""
    scheme = {"type": "apiKey", "in": "header", "name": api_keys.HEADER}
    description["components"]["securitySchemes"]["api_key"] = scheme
    without_key = operation.get("security", [{}])
    with_key = [way | {"api_key": []} for way in without_key]
    operation["security"] = with_key if is_required else with_key + without_key


def add_refusals(operation: dict[str, Any], route: APIRoute, method: str) -> None:
    codes = (
        (EVERY_POST if method in METHODS_WITH_BODY else [])
        + operation.pop("x-refusals", [])
        + EVERY_CALL
    )
    if route.dependencies:
        codes.append("unknown_player")
    if method not in SAFE_METHODS:
        codes.append("origin_not_allowed")
    if api_keys.may_need_key(route):
        codes.append("api_key_required")
    if operation["operationId"] == "get_health":
        codes.remove("rate_limited")
    by_status: dict[int, dict[str, Any]] = {}
    for code in codes:
        refusal = example_refusals()[code]
        value = problem(refusal).model_dump(exclude_unset=True)
        by_status.setdefault(STATUSES[type(refusal)], {})[code] = {"value": value}
    operation["responses"].pop("422", None)
    for status, examples in sorted(by_status.items()):
        shape = {"$ref": "#/components/schemas/Problem"}
        operation["responses"][str(status)] = {
            "description": ", ".join(f"`{code}`" for code in examples),
            "content": {MEDIA_TYPE: {"schema": shape, "examples": examples}},
        }


def add_headers(operation: dict[str, Any]) -> None:
    carries = {"429": "Retry-After", "503": "Retry-After"}
    if "304" in operation["responses"]:
        carries |= {"200": "ETag", "304": "ETag"}
    if operation["operationId"] not in WITHOUT_LOCATION:
        carries["201"] = "Location"
    for status, name in carries.items():
        if status in operation["responses"]:
            header = {"description": RESPONSE_HEADERS[name], "schema": {"type": "string"}}
            operation["responses"][status]["headers"] = {name: header | {"required": True}}
