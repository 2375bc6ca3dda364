"""Every operation of the OpenAPI document is held to the rule, so a new one cannot miss it."""

import json

import pytest
from fastapi.routing import APIRoute

from mastermind.web.middleware.api_keys import always_needs_key
from tests.calls import SETTINGS, created, guess, refused
from tests.forked import ForkedService
from tests.servers import ROOT, serving

OLD, NEW = "the-old-key-0123456789", "the-new-key-9876543210"
KEY = {"X-API-Key": NEW}
GUARDED = {
    *(f"POST /{things}" for things in ("games", "challenges", "matches", "leagues")),
    *(f"POST /{questions}" for questions in ("hints", "reviews", "explanations", "puzzles")),
}
JOIN = "POST /challenges/{id}/games"


def operations(description):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    }


OPERATIONS = operations(json.loads((ROOT / "openapi/openapi.json").read_text("utf-8")))


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("keys") / "games.db", api_keys=f"{OLD},{NEW}") as api:
        yield api


@pytest.mark.parametrize("call", OPERATIONS)
def test_each_operation_needs_a_key_just_where_the_rule_says(keyed, call):
    method, template = call.split()
    path = template.format(id="none", date="2026-01-01")

    def is_refused(method=method, path=path, **headers):
        # The body is not valid, so a call that gets past the guard stops there.
        response = keyed.request(method, path, headers=headers, content="{")
        return response.headers.get("WWW-Authenticate") == "APIKey"

    assert is_refused() == is_refused(path=f"{path}/") == (call in GUARDED)
    assert not is_refused(**KEY)
    if method == "GET":
        assert is_refused("HEAD") == (call in GUARDED)
    described = OPERATIONS[call]["responses"].get("401", {}).get("description", "")
    assert ("api_key_required" in described) == (call in GUARDED or call == JOIN)


@pytest.mark.parametrize("method", ["GET", "POST", "PUT"])
def test_a_new_resource_is_guarded_by_default(method):
    assert always_needs_key(APIRoute("/tournaments", lambda: None, methods=[method]))


@pytest.mark.parametrize("wrong", ["", NEW[:-1], NEW + "0", NEW.upper(), f"{OLD},{NEW}", "é" * 22])
def test_a_wrong_key_is_refused(keyed, wrong):
    response = keyed.post("/games", json=SETTINGS, headers={"X-API-Key": wrong.encode()})
    assert "X-API-Key" in refused(response, 401, "api_key_required")


@pytest.mark.parametrize("key", [OLD, NEW])
def test_either_key_creates_and_anyone_plays(keyed, key):
    made = created(keyed.post("/challenges", json=SETTINGS, headers={"X-API-Key": key}))
    game = created(keyed.post(f"/challenges/{made['id']}/games"))
    assert created(guess(keyed, f"/games/{game['id']}", "AABN"))["status"] == "solved"


def test_joining_a_daily_needs_a_key(keyed):
    games = f"/challenges/{keyed.get('/daily').json()['id']}/games"
    refused(keyed.post(games), 401, "api_key_required")
    created(keyed.post(games, headers=KEY))


def test_the_docs_and_other_origins_can_send_the_key(keyed):
    description = keyed.get("/openapi.json").json()
    assert description["components"]["securitySchemes"]["api_key"]["name"] == "X-API-Key"
    for call, operation in operations(description).items():
        ways = {"api_key" in way for way in operation.get("security", [{}])}
        assert ways == ({True, False} if call == JOIN else {call in GUARDED}), call
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-api-key"}
    assert keyed.options("/games", headers=asks | {"Origin": "https://a.example"}).is_success


def test_no_key_appears_in_a_log_an_error_or_a_metric(tmp_path):
    variables = {"MASTERMIND_API_KEYS": NEW, "MASTERMIND_METRICS": "on"}
    with ForkedService(tmp_path / "games.db", **variables) as service:
        responses = [service.api.post("/games", headers={"X-API-Key": key}) for key in (OLD, NEW)]
        assert [response.status_code for response in responses] == [401, 422]
        responses += [service.api.get("/metrics"), service.api.get("/openapi.json")]
        service.stop()
        shown = service.log + "".join(response.text for response in responses)
    assert "POST /games 401" in shown
    assert OLD not in shown
    assert NEW not in shown
