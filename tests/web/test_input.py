"""Input as people type it means the same as the clean form; anything else is refused by name."""

import codecs
import json

import pytest

from tests.calls import SETTINGS, created, guess, played, refused, start

SPELLINGS = [
    "aabn",
    " A A B N\n",
    "a,a,b,n",
    "A-A-B-N\r\n",
    ", A\tA \u2013 B\xa0N -",
    "\uff21\uff41\uff22\u3000\uff4e",
    "\ufeffAABN",
    ["A", "a", "B", "N"],
]
JSON = '{"guess": "AABN"}'
BODIES = [
    JSON.encode(),
    codecs.BOM_UTF8 + JSON.encode(),
    *(bom + f"{JSON}\r\n".encode("utf-16-le") for bom in (codecs.BOM_UTF16_LE, b"")),
    *(bom + JSON.encode("utf-16-be") for bom in (codecs.BOM_UTF16_BE, b"")),
    b'\r\n{\r\n\t"guess": "AABN"\r\n}\r\n\r\n',
    b"guess=AABN",
    b"guess=a+a%2Cb%20n\r\n",
    "guess=\uff21ABN".encode(),
    "guess=AABN\r\n".encode("utf-16"),
]
LABELS = [None, "application/x-www-form-urlencoded", "application/json", "text/plain"]


@pytest.mark.parametrize("letters", SPELLINGS)
def test_letters_in_any_spelling(api, letters):
    result = created(guess(api, start(api, pattern=letters), letters))
    assert (result["guess"], result["pattern"]) == ("AABN", "AABN")


@pytest.mark.parametrize(
    "letters", ["\u0131AAA", "\u3388A", "\u0391ABN", "AABO", "1234", "A.A.B.N", "AA\0BN", "\x1b[2J"]
)
def test_what_only_looks_like_letters(api, letters):
    game = start(api)
    assert refused(guess(api, game, letters), 422, "unknown_letter", "guess").isprintable()
    assert played(api, game) == []


@pytest.mark.parametrize("letters", [1234, None, True, {"A": 1}, ["A", 1], [["A"]]])
def test_a_guess_of_the_wrong_type(sqlite_api, letters):
    refused(guess(sqlite_api, start(sqlite_api), letters), 422, "invalid_request", "guess")


@pytest.mark.parametrize("body", BODIES)
def test_a_body_in_any_encoding_under_any_label(sqlite_api, body):
    for label in LABELS:
        headers = {"Accept": "text/html"} | ({"Content-Type": label} if label else {})
        reply = sqlite_api.post(f"{start(sqlite_api)}/guesses", content=body, headers=headers)
        assert created(reply)["message"] == "correct"
        assert reply.headers["Content-Type"] == "application/json"


def new_game(api, length):
    return api.post("/games", content=f'{{"number_of_letters": 6, "pattern_length": {length}}}')


@pytest.mark.parametrize("number", ["4", "4.0", '"4"', '" 4 "', '"4.0"', "4e0", '"\uff14"'])
def test_whole_numbers(sqlite_api, number):
    assert created(new_game(sqlite_api, number))["pattern_length"] == 4


@pytest.mark.parametrize(
    "number",
    [
        *["true", "4.5", '"four"', '"1_0"', "null", "0", "101", "-4", "[4]", '""', '"4,0"'],
        *["4.0000000000000000001", "1e999999999"],
        pytest.param("9" * 5000, id="5000 digits"),
        pytest.param(f'"{"9" * 5000}"', id="5000 quoted digits"),
    ],
)
def test_what_is_no_whole_number_in_range(sqlite_api, number):
    sentence = refused(new_game(sqlite_api, number), 422, "invalid_request", "pattern_length")
    assert sentence.startswith("The pattern length must be a whole number from 1 to 100, not ")


@pytest.mark.parametrize(("flag", "meant"), [("false", False), ("true", True), ("", True)])
def test_form_fields(sqlite_api, flag, meant):
    form = f"number_of_letters=6&pattern_length=4&allow_repeats={flag}&max_guesses=&pattern="
    game = created(sqlite_api.post("/games", content=form))
    assert game["allow_repeats"] is meant
    assert (game["max_guesses"], game["custom_pattern"]) == (None, False)


@pytest.mark.parametrize(
    ("settings", "code", "field", "cause"),
    [
        ({"number_of_letters": 16}, "invalid_request", "number_of_letters", "1 to 15, not 16"),
        ({"max_guesses": 0}, "invalid_request", "max_guesses", "1 to 10,000, not 0"),
        ({"max_guesses": 10_001}, "invalid_request", "max_guesses", "not 10001"),
        ({"allow_repeats": 0}, "invalid_request", "allow_repeats", "true or false, not 0"),
        ({"allow_repeats": "no"}, "invalid_request", "allow_repeats", 'not "no"'),
        ({"allow_repeats": False, "pattern_length": 15}, "invalid_request", "pattern_length", "14"),
        ({"allow_repeats": False}, "repeated_letter", "pattern", '"A"'),
        ({"pattern": "AABO"}, "unknown_letter", "pattern", '"O"'),
        ({"pattern": ""}, "wrong_length", "pattern", "0 letters"),
        ({"max_guess": 3}, "invalid_request", "max_guess", "max_guesses, hard_mode, pattern"),
        ({"colour": 3}, "invalid_request", "colour", "use number_of_letters, "),
    ],
)
@pytest.mark.parametrize("path", ["/games", "/challenges"])
def test_bad_settings(sqlite_api, path, settings, code, field, cause):
    assert cause in refused(sqlite_api.post(path, json=SETTINGS | settings), 422, code, field)


@pytest.mark.parametrize("body", [b"", b" \r\n", b"{}", codecs.BOM_UTF8, b"number_of_letters="])
def test_an_empty_body_is_an_empty_object(sqlite_api, body):
    reply = sqlite_api.post("/games", content=body)
    assert "1 to 15" in refused(reply, 422, "invalid_request", "number_of_letters")
    assert reply.json()["errors"][1]["field"] == "pattern_length"
    assert sqlite_api.post(f"{start(sqlite_api)}/resign", content=body).status_code == 200


def test_a_misspelt_field_is_named_before_the_missing_one(sqlite_api):
    reply = sqlite_api.post(f"{start(sqlite_api)}/guesses", json={"Guess": "AAAA"})
    assert "unknown; use guess, turn." in refused(reply, 422, "invalid_request", "Guess")


@pytest.mark.parametrize("query", ["seed=7&hard_mode=true", "max_guesses=3", "_=1", "x=", "x"])
@pytest.mark.parametrize("path", ["/games", "/challenges", "/matches", "/hints"])
def test_a_post_refuses_a_query_parameter_that_it_does_not_take(sqlite_api, path, query):
    reply = sqlite_api.post(f"{path}?{query}", json=SETTINGS)
    assert "in the body" in refused(reply, 422, "invalid_request", query.partition("=")[0])


def test_a_refused_query_changes_nothing_and_other_methods_ignore_it(sqlite_api):
    api, game = sqlite_api, start(sqlite_api)
    refused(api.post(f"{game}/guesses?turn=9", content=JSON), 422, "invalid_request", "turn")
    refused(api.post(f"{game}/resign?sure=no"), 422, "invalid_request", "sure")
    history = api.get(f"{game}/guesses?afer=1&after=&_=1766655000").json()
    assert history == {"guesses": [], "status": "in_progress"}
    assert api.delete(f"{game}?_=1").status_code == 204


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body[:9], body[9:]])])
def test_an_offer_to_upgrade_is_declined_and_the_body_is_read(sqlite_api, send):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    path = f"{start(sqlite_api)}/guesses"
    for turn in (1, 2):
        reply = sqlite_api.post(path, content=send(b'{"guess": "AAAA"}'), headers=offer)
        assert created(reply)["turn"] == turn


def test_a_guess_sent_to_resign_does_not_end_the_game(sqlite_api):
    game = start(sqlite_api)
    refused(sqlite_api.post(f"{game}/resign", json={"guess": "A"}), 422, "invalid_request", "guess")
    assert sqlite_api.get(game).json()["status"] == "in_progress"


def test_what_is_given_twice(sqlite_api):
    api, path = sqlite_api, f"{start(sqlite_api)}/guesses"
    keys = [("Idempotency-Key", "a"), ("Idempotency-Key", "b")]
    nested = '{"number_of_letters":6,"pattern_length":1,"guesses":[{"guess":"A","guess":"B"}]}'
    for field, reply in [
        ("guess", api.post(path, content='{"guess": "AAAA", "guess": "AAAA"}')),
        ("guess", api.post(path, content="guess=AAAA&guess=BBBB")),
        ("guesses.0.guess", api.post("/hints", content=nested)),
        ("after", api.get(f"{path}?after=1&after=2")),
    ]:
        assert "twice" in refused(reply, 422, "invalid_request", field)
    refused(api.post(path, content=JSON, headers=keys), 422, "invalid_request", "Idempotency-Key")


@pytest.mark.parametrize("key", ["", '""', "a b", "k" * 256, "é".encode()])
def test_a_bad_key(sqlite_api, key):
    reply = guess(sqlite_api, start(sqlite_api), "AAAA", key=key)
    refused(reply, 422, "invalid_request", "Idempotency-Key")


@pytest.mark.parametrize("after", ["-1", "1.5", "x", "1_0"])
def test_a_bad_turn_to_start_after(sqlite_api, after):
    reply = sqlite_api.get(f"{start(sqlite_api)}/guesses", params={"after": after})
    refused(reply, 422, "invalid_request", "after")


@pytest.mark.parametrize(
    "body",
    [
        *[b"AABN", b"'{guess:AABN}'", b'{"guess": "AABN"', b'{"guess": "AABN"}{}', b"\xff\xfe{"],
        *[
            b'{"guess": NaN}',
            b'{"guess": "\xe9"}',
            b"guess=%E9",
            b"guess=AABN&more",
            b'{"guess": "\xed\xa0\x80"}',
        ],
        *[b'{"guess": 1e99999999999999999999}', b'--x\r\nContent-Disposition: form-data; name="a"'],
        pytest.param(b"[" * 60_000, id="deep lists"),
        pytest.param(b'{"a":' * 13_000, id="deep objects"),
    ],
)
def test_a_malformed_body(sqlite_api, body):
    refused(sqlite_api.post(f"{start(sqlite_api)}/guesses", content=body), 400, "malformed_body")


@pytest.mark.parametrize(
    "body",
    [
        *[None, [], "AABN", 4, {"guess": "AA\ud800N"}, {"\ud800": 1}, {"\0": 1}, {"": 1}],
        *[{"guess": "Z" * 60_000}, {"x" * 60_000: 1}, dict.fromkeys(map(str, range(4000)))],
        {"guess": json.loads("[" * 500 + "]" * 500)},
    ],
    ids=lambda body: ascii(body)[:24],
)
def test_strange_json_gets_a_short_refusal(api, body):
    reply = api.post(f"{start(api)}/guesses", content=json.dumps(body))
    assert reply.json()["code"] in ("invalid_request", "unknown_letter")
    assert refused(reply, 422, reply.json()["code"]).isprintable()
    assert len(reply.content) < 3000


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body[:9], body[9:]])])
def test_the_body_limit_declared_or_chunked(sqlite_api, send):
    path = f"{start(sqlite_api)}/guesses"
    too_large = sqlite_api.post(path, content=send(JSON.encode().ljust(65_537)))
    refused(too_large, 413, "body_too_large")
    assert created(sqlite_api.post(path, content=send(JSON.encode().ljust(65_536))))["turn"] == 1


def test_a_trailing_slash_is_answered_directly(sqlite_api):
    game = sqlite_api.post("/games/", json=SETTINGS).headers["Location"]
    created(sqlite_api.post(f"{game}/guesses/", content=JSON))
    assert sqlite_api.get(f"{game}/").json() == sqlite_api.get(game).json()


def test_head_works_wherever_get_does(sqlite_api):
    game = start(sqlite_api)
    for path in (game, f"{game}/guesses/", "/health", "/daily", "/", "/docs", "/games/none"):
        head, get = sqlite_api.head(path), sqlite_api.get(path)
        assert (head.status_code, head.content) == (get.status_code, b"")
        assert head.headers["Content-Length"] == get.headers["Content-Length"]
