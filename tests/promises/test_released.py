"""A program written against the last release keeps working: what that offered is still here.

The text file lists it, a line each. At a release, replace the file with the output of
`python -m tests.promises.test_released`.
"""

import json
from pathlib import Path

import mastermind
from mastermind.cli.main import build_parser
from mastermind.settings import VARIABLES
from mastermind.web.responses.problems import STATUSES

DESCRIPTION = Path(__file__).parents[2] / "openapi/openapi.json"
LAST_RELEASE = Path(__file__).with_name("2.0.0.txt")
NEEDS = " is required"


def types_of(schema):
    if "anyOf" in schema:
        return {kind for option in schema["anyOf"] for kind in types_of(option)}
    return {schema.get("type") or schema["$ref"].rpartition("/")[2]}


def offered_by_operations(description):
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            call = f"{method.upper()} {path}"
            yield f"{call} is named {operation['operationId']}"
            for parameter in operation.get("parameters", []):
                yield f"{call} takes {parameter['name']} in the {parameter['in']}"
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield f"{call} takes a {types_of(body['schema']).pop()}"
            for status, reply in operation["responses"].items():
                yield f"{call} answers {status}"
                yield from (f"{call} {status} has {name}" for name in reply.get("headers", []))
                for body in reply.get("content", {}).values():
                    yield f"{call} {status} is a {types_of(body['schema']).pop()}"
                    yield from (f"{call} {status} says {code}" for code in body.get("examples", []))


def offered_by_schemas(description):
    in_requests = json.dumps(
        [op.get("requestBody") for path in description["paths"].values() for op in path.values()]
    )
    for name, schema in description["components"]["schemas"].items():
        yield from (f"{name} may be {value}" for value in schema.get("enum", []))
        is_sent = f'/{name}"' in in_requests or name == "ScoredGuess"
        for field, shape in schema.get("properties", {}).items():
            # A reply that is never null breaks no program.
            kinds = types_of(shape) if is_sent else types_of(shape) - {"null"}
            yield from (f"{name}.{field} may be {kind}" for kind in kinds)
            if field in schema.get("required", []):
                yield f"{name}.{field}" + (NEEDS if is_sent else " is always there")


def offered_by_commands():
    (commands,) = build_parser()._subparsers._group_actions
    for name, parser in commands.choices.items():
        for action in parser._actions:
            flags = action.option_strings or [action.metavar]
            yield from (f"mastermind {name} {flag}" for flag in flags)
    yield from VARIABLES


def offered(description):
    return {
        *offered_by_operations(description),
        *offered_by_schemas(description),
        *offered_by_commands(),
        *(f"{kind.code} is a {status}" for kind, status in STATUSES.items()),
        *(f"mastermind.{name}" for name in mastermind.__all__),
    }


def broken_promises(released, today):
    lost = {line for line in released - today if not line.endswith(NEEDS)}
    old_bodies = {line.partition(".")[0] for line in released}
    needed = {line for line in today - released if line.endswith(NEEDS)}
    return lost | {line for line in needed if line.partition(".")[0] in old_bodies}


def test_nothing_that_was_released_is_gone_or_newly_required():
    today = offered(json.loads(DESCRIPTION.read_text("utf-8")))
    assert broken_promises(set(LAST_RELEASE.read_text().splitlines()), today) == set()


def test_a_lost_field_and_a_newly_required_one_are_noticed():
    description = json.loads(DESCRIPTION.read_text("utf-8"))
    released = offered(description)
    del description["components"]["schemas"]["Hint"]["properties"]["optimal"]
    description["components"]["schemas"]["NewGame"]["required"].append("pattern")
    assert broken_promises(released, offered(description)) == {
        "Hint.optimal may be boolean",
        "Hint.optimal is always there",
        "NewGame.pattern is required",
    }


if __name__ == "__main__":
    print(*sorted(offered(json.loads(DESCRIPTION.read_text("utf-8")))), sep="\n")
