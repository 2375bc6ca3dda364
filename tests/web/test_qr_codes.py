import pytest
import segno

from tests.calls import refused

LINK = "https://games.example/#me=Rk7wDq2NvB5xHs9LmT3cYe"


def test_a_link_becomes_rows_with_a_margin_and_is_never_cached(api):
    response = api.post("/qr-codes", json={"text": LINK})
    rows = response.json()["rows"]
    assert response.headers["Cache-Control"] == "no-store"
    assert set("".join(rows[:4] + rows[-4:] + [row[:4] + row[-4:] for row in rows])) == {"0"}
    inner = tuple(bytearray(map(int, row[4:-4])) for row in rows[4:-4])
    assert inner in [segno.make_qr(LINK, mask=mask).matrix for mask in range(8)]


@pytest.mark.parametrize("text", ["", LINK * 11, f"{LINK}é", 7, None, [LINK]])
def test_other_text_is_refused_without_being_quoted(api, text):
    response = api.post("/qr-codes", json={"text": text})
    assert "500 ASCII" in refused(response, 422, "invalid_request", "text")
    assert "Rk7w" not in response.text
