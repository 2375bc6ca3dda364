"""With a list of origins, no other site can change anything, not even with a plain form."""

import pytest

from tests.calls import played, refused, start
from tests.servers import serving

LISTED, OTHER = "https://games.example.org", "https://other.example"


@pytest.fixture(scope="module")
def listing(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("origins") / "games.db", cors_origins=LISTED) as api:
        yield api


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": OTHER},
        {"Origin": "null"},
        {"Origin": f"{LISTED}.other.example"},
        {"Origin": "http://own.example:81", "Host": "own.example"},
        {"Origin": "http://own.example", "Host": "own.example", "Sec-Fetch-Site": "cross-site"},
        {"Origin": "https://a.own.example", "Host": "own.example", "Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_origin_changes_nothing(listing, headers):
    game = start(listing)
    for method, path in (("POST", "/games"), ("POST", f"{game}/guesses"), ("DELETE", game)):
        response = listing.request(method, path, data={"guess": "AAAA"}, headers=headers)
        refused(response, 403, "origin_not_allowed")
    assert played(listing, game) == []
    read = listing.get(game, headers=headers)
    assert read.status_code == 200
    assert "Access-Control-Allow-Origin" not in read.headers


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": LISTED, "Sec-Fetch-Site": "cross-site"},
        {"Origin": "http://own.example:81", "Host": "Own.example:81"},
        {"Origin": "https://own.example", "Host": "upstream", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_a_program_a_listed_origin_and_the_service_s_own_can_play(listing, headers):
    response = listing.post(f"{start(listing)}/guesses", data={"guess": "AAAA"}, headers=headers)
    assert response.status_code == 201


def test_by_default_any_origin_can_play(sqlite_api):
    path = f"{start(sqlite_api)}/guesses"
    assert sqlite_api.post(path, data={"guess": "AAAA"}, headers={"Origin": OTHER}).is_success
