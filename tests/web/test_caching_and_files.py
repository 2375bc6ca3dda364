"""What every reply tells a cache, and the replies that come from files."""

import mimetypes
import re

import pytest

from tests.calls import challenge, id_of, page_file, refused, start
from tests.races import Race
from tests.servers import serving

FILES = ["/static-offline-docs/swagger-ui.css"]
OWN_PAGES = ["/", "/docs", "/docs/oauth2-redirect", "/openapi.json"]


def test_no_reply_of_the_api_may_be_served_stale(sqlite_api):
    api = sqlite_api
    ids = {
        "games": id_of(start(api)),
        "challenges": id_of(challenge(api)[0]),
        "matches": Race(api).id,
    }
    for template, methods in api.get("/openapi.json").json()["paths"].items():
        path = template.replace("{id}", ids.get(template.split("/")[1], ""))
        path = re.sub("{date}", "2026-01-01", path)
        for method in methods.keys() - {"delete"}:
            with api.stream(method, path) as reply:
                assert reply.headers["Cache-Control"] in ("no-store", "private, no-cache"), path
    game = start(api)
    unchanged = api.get(game, headers={"If-None-Match": "*"})
    assert (unchanged.status_code, unchanged.headers["Cache-Control"]) == (304, "private, no-cache")
    assert api.delete(game).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("path", FILES + OWN_PAGES)
@pytest.mark.parametrize("accept", ["text/html", "application/json"])
def test_pages_and_files_are_checked_before_each_use(sqlite_api, path, accept):
    reply = sqlite_api.get(path, headers={"Accept": accept})
    assert (reply.status_code, reply.headers.get("Cache-Control")) == (200, "no-cache")
    again = sqlite_api.get(path, headers={"If-None-Match": reply.headers.get("ETag", '"none"')})
    assert again.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("path", FILES)
def test_a_range(sqlite_api, path):
    def get(wanted):
        return sqlite_api.get(path, headers={"Range": wanted})

    whole = sqlite_api.get(path).content
    assert (get("bytes=2-5").status_code, get("bytes=2-5").content) == (206, whole[2:6])
    assert get("bytes=0-1,9-10").headers["Content-Type"].startswith("multipart/byteranges")
    beyond = get("bytes=99999999-")
    refused(beyond, 416, "range_not_satisfiable")
    assert beyond.headers["Content-Range"] == f"bytes */{len(whole)}"
    for malformed in ("bytes=x", "bytes=5-2", "nonsense"):
        assert "Range" in refused(get(malformed), 400, "malformed_request")


def test_a_file_s_type_does_not_depend_on_the_system(tmp_path, monkeypatch):
    """Windows takes these from its registry, where other programs change them."""
    mimetypes.guess_type("load the table")
    for suffix in (".html", ".js", ".svg", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with serving(tmp_path / "games.db") as api:
        for path, kind in {
            "/": "text/html",
            page_file("main.js"): "text/javascript",
            page_file("icon.svg"): "image/svg+xml",
            "/static-offline-docs/swagger-ui.css": "text/css",
        }.items():
            assert api.head(path).headers["Content-Type"].partition(";")[0] == kind
