"""`If-Match` on a DELETE: remove it only if it is still as the client last saw it."""

from functools import partial

import pytest

from tests.calls import at_once, challenge, guess, played, refused, start


def delete(api, path, etag, **headers):
    return api.delete(path, headers={"If-Match": etag, **headers})


def test_a_game_that_has_changed_is_not_deleted(api):
    game = start(api)
    stale = api.get(game).headers["ETag"]
    guess(api, game, "AAAA")
    weak = f"W/{api.get(game).headers['ETag']}"
    assert api.get(game, headers={"If-None-Match": weak}).status_code == 304
    for etag in (stale, weak, f'"other", {weak}', '"other"', ""):
        refused(delete(api, game, etag), 412, "precondition_failed")
    assert played(api, game) == ["AAAA"]


@pytest.mark.parametrize("form", ["{}", '"other", {}', "*"])
def test_a_game_that_is_unchanged_is_deleted(api, form):
    game = start(api, "AAAA")
    etag = form.format(api.get(game).headers["ETag"])
    assert delete(api, game, etag).status_code == 204
    refused(delete(api, game, etag), 404, "game_not_found")


def test_of_a_guess_and_a_conditional_delete_only_one_succeeds(api):
    for _ in range(10):
        game = start(api)
        etag = api.get(game).headers["ETag"]
        replies = at_once([partial(guess, api, game, "AAAA"), partial(delete, api, game, etag)])
        assert [reply.status_code for reply in replies] in ([201, 412], [404, 204])


def test_a_challenge_has_no_etag_so_only_a_star_matches(sqlite_api):
    path, owner = challenge(sqlite_api)
    refused(delete(sqlite_api, path, '"any"'), 403, "not_owner")
    refused(delete(sqlite_api, path, '"any"', **owner), 412, "precondition_failed")
    assert delete(sqlite_api, path, "*", **owner).status_code == 204


def test_a_page_on_another_origin_may_send_it(sqlite_api):
    asking = {"Access-Control-Request-Method": "DELETE", "Origin": "https://example.org"}
    asking["Access-Control-Request-Headers"] = "if-match"
    assert sqlite_api.options("/games/x", headers=asking).status_code == 200
