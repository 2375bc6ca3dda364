import json
import subprocess
import sys

import jsonschema_rs
import pytest

from mastermind.web.responses.problems import STATUSES
from tests.calls import challenge, id_of, join, start
from tests.races import Race
from tests.servers import ROOT, Service

DESCRIPTION = json.loads((ROOT / "openapi/openapi.json").read_text("utf-8"))
OPERATIONS = {
    operation["operationId"]: operation
    for path in DESCRIPTION["paths"].values()
    for operation in path.values()
}


def reply_example(name):
    return OPERATIONS[name]["responses"]["200"]["content"]["application/json"]["example"]


def test_the_committed_description_is_the_one_that_is_served(sqlite_api):
    assert sqlite_api.get("/openapi.json").json() == DESCRIPTION, "run make openapi"


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_body_has_an_example_that_fits_its_schema(name):
    operation = OPERATIONS[name]
    assert len(operation["summary"].split()) <= 6
    for part in [operation.get("requestBody", {}), *operation["responses"].values()]:
        for body in part.get("content", {}).values():
            examples = [each["value"] for each in body.get("examples", {}).values()]
            for example in examples or [body["example"]]:
                schema = body["schema"] | {"components": DESCRIPTION["components"]}
                jsonschema_rs.validate(schema, example)


def test_each_code_of_a_call_is_described():
    described = {
        code
        for operation in OPERATIONS.values()
        for reply in operation["responses"].values()
        for code in reply.get("content", {}).get("application/problem+json", {}).get("examples", [])
    }
    of_no_call = {
        "head_too_large",
        "request_timeout",
        "not_found",
        "method_not_allowed",
        "preflight_refused",
        "malformed_request",
    }
    of_no_call.add("range_not_satisfiable")
    assert described == {kind.code for kind in STATUSES} - of_no_call


def test_the_coach_s_examples_are_its_answers(sqlite_api):
    game = start(sqlite_api, "AABB", number_of_letters=6, pattern="FACE", max_guesses=10)
    assert sqlite_api.get(f"{game}/remaining").json() == reply_example("get_remaining")
    assert sqlite_api.get(f"{game}/hint").json() == reply_example("get_hint")
    sqlite_api.post(f"{game}/resign")
    assert sqlite_api.get(f"{game}/review").json() == reply_example("get_review")


@pytest.mark.slow
def test_schemathesis_finds_no_5xx_and_no_reply_that_is_not_described(tmp_path):
    with Service(tmp_path / "games.db") as service:
        api, classic = service.api, {"number_of_letters": 6, "pattern": "FACE"}
        path, _ = challenge(api, **classic)
        going, ended = start(api, "AABB", **classic), join(api, path, "AABB", "FACE", player="Zoë")
        race, ended_race = Race(api, seats=200), Race(api, players=["Zoë"])
        ended_race.play("Zoë", "AABB"), ended_race.end()
        real_ids = {
            race.id: ["get_match", "join_match", "take_round", "end_match", "delete_match"],
            ended_race.id: ["export_match", "start_rematch", "withdraw_from_match"],
            id_of(going): ["play_guess", "get_game", "list_guesses", "get_hint", "get_remaining"],
            id_of(ended): ["get_review", "get_explanation"],
            id_of(path): ["get_challenge", "join_challenge", "get_results", "delete_challenge"],
            id_of(start(api)): ["resign_game"],
            id_of(start(api)): ["delete_game"],
        }
        (tmp_path / "schemathesis.toml").write_text(
            "".join(
                f'[[operations]]\ninclude-operation-id = {names}\nparameters = {{id = "{id}"}}\n'
                for id, names in real_ids.items()
            )
        )
        checks = (
            "not_a_server_error,status_code_conformance,content_type_conformance,"
            "response_headers_conformance,response_schema_conformance,unsupported_method"
        )
        options = f"--seed 1 --max-examples 20 --checks {checks} --phases examples,coverage,fuzzing"
        options += " --exclude-path-regex /events$"  # a stream never ends
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json"]
        done = subprocess.run(
            command + options.split(), cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert f"Tested: {len(OPERATIONS) - 2}" in done.stdout
        assert "/games/{id}/review 200" in service.log
        assert "/games/{id}/explanation 200" in service.log
