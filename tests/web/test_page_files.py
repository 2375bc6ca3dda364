"""The page's files: compressed, cached for good, and never from another release."""

import re
import shutil

import pytest

from mastermind.web.responses import page_files
from tests.calls import page_file, refused


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("main.js", "text/javascript"),
        ("icon.svg", "image/svg+xml"),
        ("styles/page.css", "text/css"),
    ],
)
def test_a_file_is_compressed_for_clients_that_accept_it(sqlite_api, name, media_type):
    assert f'"{page_file(name)[1:]}"' in sqlite_api.get("/").text
    packed, plain = (
        sqlite_api.get(page_file(name), headers={"Accept-Encoding": encoding})
        for encoding in ("gzip", "identity")
    )
    assert packed.content == plain.content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded
    assert packed.headers["Content-Type"].partition(";")[0] == media_type
    assert packed.headers["Cache-Control"] == "max-age=31536000, immutable"
    assert "Accept-Encoding" in packed.headers["Vary"]
    assert not re.search("^@import", plain.text, re.MULTILINE)


@pytest.mark.parametrize("path", ["/static/main.js", "/static/0123456789ab/main.js"])
def test_a_file_of_another_release_is_not_found(sqlite_api, path):
    response = sqlite_api.get(path)
    refused(response, 404, "not_found")
    assert response.headers["Cache-Control"] == "no-store"


def test_a_change_in_any_file_changes_the_fingerprint(tmp_path, monkeypatch):
    before = page_files.load_page().fingerprint
    monkeypatch.setattr(page_files, "FOLDER", shutil.copytree(page_files.FOLDER, tmp_path / "page"))
    load_afresh = page_files.load_page.__wrapped__
    assert load_afresh().fingerprint == before
    (tmp_path / "page/views/solver/view.css").write_text("")
    assert load_afresh().fingerprint != before
