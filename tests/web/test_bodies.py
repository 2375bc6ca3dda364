"""Bodies as browsers, game engines and Windows' shells send them."""

import json
from urllib.parse import quote, quote_plus

import pytest

from tests.calls import challenge, created, played, refused, start

JSON = '{"guess": "AABN"}'
PART = '--x\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
END = "--x--\r\n"
GUESS = PART.format("guess", "AABN")

BODIES = {
    "curl -F and FormData": GUESS + END,
    "multipart, with a preamble": f"This is multipart.\r\n{GUESS}{END}",
    "multipart, in base64": GUESS.replace("AABN", "QUFCTg==").replace(
        '"\r\n', '"\r\nContent-Transfer-Encoding: base64\r\n'
    )
    + END,
    "JSON that is labelled as multipart": JSON,
    "multipart from Unity": '\r\n--x\r\nContent-Type: text/plain; charset="utf-8"\r\n'
    'Content-disposition: form-data; name="guess"\r\n\r\nAABN\r\n--x--\r\n',
    "multipart from .NET": "--x\r\nContent-Disposition: form-data; name=guess\r\n\r\nAABN\r\n--x--",
    "multipart, from a file": '--x\r\nContent-Disposition: form-data; filename="a;name=b.txt"; '
    'name="guess"\r\n\r\n\ufeffAABN\r\n\r\n--x--\r\n',
    "multipart, with an empty field": PART.format("turn", "") + GUESS + END,
    "percent-encoded JSON": quote(JSON),
    "percent-encoded JSON from Unity": "%7b%22guess%22%3a%22AABN%22%7d",
    "percent-encoded JSON, with plus signs": quote_plus(f" {JSON}\r\n"),
    "percent-encoded JSON, as a form's only name": quote_plus(JSON) + "=",
    "a percent-encoded form": "guess%3dAABN%26turn%3d1",
    "a form in single quotes": "'guess=AABN'",
    "JSON in single quotes": f"'{JSON}' \r\n",
}


def post(api, path, body):
    """The label matters only to a body that has the boundary."""
    return api.post(path, content=body, headers={"Content-Type": "multipart/form-data; boundary=x"})


@pytest.mark.parametrize("sender", BODIES)
def test_a_guess(sqlite_api, sender):
    reply = post(sqlite_api, f"{start(sqlite_api)}/guesses", BODIES[sender])
    assert created(reply)["message"] == "correct"


@pytest.mark.parametrize("name", ["Zoë", "'a+b'", "100%41 & --x", "O'Neil"])
def test_a_name_is_kept_as_it_was_typed(sqlite_api, name):
    path, _ = challenge(sqlite_api)
    text = json.dumps({"player": name}, ensure_ascii=False)
    for body in [
        {"files": {"player": (None, name)}},
        {"files": {"player": ("name.txt", name.encode("utf-16"))}},
        *({"content": form} for form in (quote(text), quote_plus(text), f"'{text}'")),
        {"content": f"'player={quote_plus(name)}'"},
    ]:
        assert created(sqlite_api.post(f"{path}/games", **body))["player"] == name


def test_an_empty_form_data_is_an_empty_object(sqlite_api):
    assert post(sqlite_api, f"{start(sqlite_api)}/resign", END).status_code == 200


def test_a_multipart_field_that_is_given_twice(sqlite_api):
    reply = post(sqlite_api, f"{start(sqlite_api)}/guesses", GUESS * 2 + END)
    assert "twice" in refused(reply, 422, "invalid_request", "guess")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("'{guess:AABN}'", "form fields, such as guess=ABCD"),
        ("{'guess': 'AABN'}", "double quotes: line 1 column 2"),
        (f"{JSON}\n// my guess", "line 2 column 1"),
        ("guess=AA&BN", "%26"),
        (GUESS.replace('name="guess"', "name*0=a; name*=\0''b") + END, "no name"),
        (GUESS + PART.format("turn", 9), "no closing boundary"),
        ("--x\r\n\r\nAABN\r\n" + END, "no name"),
        (GUESS.encode().replace(b"AABN", b"\xe9") + END.encode(), "UTF-8"),
        ("%7B%22guess%22%3A%22%E9%22%7D", "UTF-8"),
        pytest.param(GUESS * 1000 + END, "over 100 fields", id="many parts"),
        pytest.param("a=1&" * 16_000, "over 100 fields", id="many fields"),
        pytest.param(PART.format(";" * 60_000, "") + END, "headers", id="a long header"),
    ],
)
def test_a_body_that_cannot_be_read_is_told_why(sqlite_api, body, cause, caplog):
    game = start(sqlite_api)
    assert cause in refused(post(sqlite_api, f"{game}/guesses", body), 400, "malformed_body")
    assert played(sqlite_api, game) == []
    assert not caplog.messages


@pytest.mark.parametrize("name", ["correct_letters", "letters_in_correct_place"])
@pytest.mark.parametrize("number", ["two", 1.5, -1, 5, None, True])
@pytest.mark.parametrize("path", ["/hints", "/reviews"])
def test_a_bad_number_in_a_history_is_named_with_its_turn(sqlite_api, path, name, number):
    turn = {"guess": "AABB", "correct_letters": 1, "letters_in_correct_place": 1}
    body = {"number_of_letters": 6, "pattern_length": 4, "guesses": [turn, turn | {name: number}]}
    reply = sqlite_api.post(path, json=body)
    assert f"{name} of turn 2" in refused(reply, 422, "invalid_request", f"guesses.1.{name}")
