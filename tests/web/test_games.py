import re
from hashlib import sha256

import pytest

from tests.calls import created, guess, id_of, played, refused, sql, start

MOMENT = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{6})?Z"


def test_a_new_game(api):
    reply = api.post("/games", json={"number_of_letters": 14, "pattern_length": 4})
    game = created(reply)
    assert api.get(reply.headers["Location"]).json() == game
    assert re.fullmatch(r"\w[\w-]{21}", game.pop("id"))
    assert re.fullmatch("[0-9a-f]{64}", game.pop("commitment"))
    assert re.fullmatch(MOMENT, game.pop("created_at"))
    assert game == {
        "status": "in_progress",
        "number_of_letters": 14,
        "pattern_length": 4,
        "letters": "ABCDEFGHIJKLMN",
        "allow_repeats": True,
        "allow_repeats_in_guesses": True,
        "hard_mode": False,
        "match_id": None,
        "round": None,
        "max_guesses": None,
        "guesses_left": None,
        "custom_pattern": False,
        "pattern": None,
        "salt": None,
        "guesses": [],
        "ended_at": None,
        "challenge_id": None,
        "league_id": None,
        "player": None,
    }


def test_a_whole_game(api):
    game = start(api, "AAAA", max_guesses=3)
    commitment = api.get(game).json()["commitment"]
    assert created(guess(api, game, "DCBA")) == {
        "turn": 2,
        "guess": "DCBA",
        "correct_letters": 2,
        "letters_in_correct_place": 1,
        "letters_elsewhere": 1,
        "message": "correct letters: 2, letters in correct place: 1",
        "status": "in_progress",
        "guesses_left": 1,
        "pattern": None,
        "salt": None,
    }
    last = created(guess(api, game, "AABN"))
    assert (last["message"], last["status"], last["guesses_left"]) == ("correct", "solved", 0)
    assert len(last["salt"]) >= 32
    assert sha256(f"{last['salt']}:{last['pattern']}".encode()).hexdigest() == commitment
    ended = api.get(game).json()
    assert (ended["pattern"], ended["salt"], ended["custom_pattern"]) == (
        "AABN",
        last["salt"],
        True,
    )
    assert re.fullmatch(MOMENT, ended["ended_at"])
    refused(guess(api, game, "AABN"), 409, "game_over")
    refused(api.post(f"{game}/resign"), 409, "game_over")


def test_a_game_is_lost_when_its_guesses_are_used_up(api):
    game = start(api, "AAAA", max_guesses=2)
    last = created(guess(api, game, "BBBB"))
    assert (last["status"], last["pattern"], last["guesses_left"]) == ("lost", "AABN", 0)
    refused(guess(api, game, "AABN"), 409, "game_over")
    refused(api.post(f"{game}/resign"), 409, "game_over")


@pytest.mark.parametrize(
    ("letters", "length", "repeats"), [(1, 1, True), (15, 100, True), (15, 15, False)]
)
def test_the_drawn_pattern_fits_the_board(api, letters, length, repeats):
    settings = {"number_of_letters": letters, "pattern_length": length, "allow_repeats": repeats}
    pattern = api.post(f"{start(api, **settings, pattern=None)}/resign").json()["pattern"]
    game = start(api, pattern, **settings, pattern=pattern)
    assert api.get(game).json()["status"] == "solved"


def test_resigning_shows_the_pattern_and_can_be_repeated(api):
    game = start(api, "AAAA")
    first, again = api.post(f"{game}/resign"), api.post(f"{game}/resign")
    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json() == again.json() == api.get(game).json()
    assert (first.json()["status"], first.json()["pattern"]) == ("resigned", "AABN")
    refused(guess(api, game, "AABN"), 409, "game_over")


def test_deleting_removes_the_guesses_too(api):
    game = start(api, "AAAA")
    [(number,)] = sql(api.database, "SELECT number FROM games WHERE id = :id", id=id_of(game))
    reply = api.delete(game)
    assert (reply.status_code, reply.content) == (204, b"")
    refused(api.get(game), 404, "game_not_found")
    assert sql(api.database, "SELECT * FROM guesses WHERE game = :game", game=number) == []


@pytest.mark.parametrize(
    ("after", "turns"), [("", [1, 2, 3]), ("0", [1, 2, 3]), ("2", [3]), ("2.0", [3]), ("99999", [])]
)
def test_the_history_after_a_turn(api, after, turns):
    game = start(api, "AAAA", "BBBB", "CCCC")
    history = api.get(f"{game}/guesses", params={"after": after}).json()
    assert [turn["turn"] for turn in history["guesses"]] == turns
    assert history["status"] == "in_progress"


def test_the_etag_follows_the_game(api):
    game = start(api)
    first = api.get(game)
    etag = first.headers["ETag"]
    for known in (etag, f"W/{etag}", f'"other", {etag}', "*"):
        same = api.get(game, headers={"If-None-Match": known})
        assert (same.status_code, same.content, same.headers["ETag"]) == (304, b"", etag)
        assert (
            same.headers["Cache-Control"] == first.headers["Cache-Control"] == "private, no-cache"
        )
    for change in (lambda: guess(api, game, "AAAA"), lambda: api.post(f"{game}/resign")):
        change()
        fresh = api.get(game, headers={"If-None-Match": etag})
        assert fresh.status_code == 200
        etag = fresh.headers["ETag"]


def test_nothing_shows_the_pattern_or_salt_before_the_end(api):
    pattern = "NMLKJIHG"
    reply = api.post(
        "/games", json={"number_of_letters": 14, "pattern_length": 8, "pattern": pattern}
    )
    game = reply.headers["Location"]
    replies = [reply, *(guess(api, game, x, key="k") for x in ("A", "Z" * 8, "A" * 8, "B" * 8))]
    replies += [api.get(game + part) for part in ("", "/guesses", "/review")]
    salt = api.post(f"{game}/resign").json()["salt"]
    for reply in replies:
        assert pattern not in reply.text + str(reply.headers)
        assert salt not in reply.text + str(reply.headers)


def test_a_full_history_can_still_be_resigned(api):
    game = start(api)
    sql(api.database, "UPDATE games SET turns = 9999 WHERE id = :id", id=id_of(game))
    assert created(guess(api, game, "AAAA"))["turn"] == 10_000
    refused(guess(api, game, "AAA"), 422, "wrong_length")
    refused(guess(api, game, "AABN"), 409, "history_full")
    assert api.post(f"{game}/resign").json()["status"] == "resigned"


@pytest.mark.parametrize("id", ["A" * 22, "x", "%00", "%ff%fe", "é" * 22, "' OR 1=1", "A" * 5000])
def test_any_id_that_names_nothing_is_not_found(api, id):
    game = f"/games/{id}"
    replies = [guess(api, game, "AAAA", key="k"), api.post(f"{game}/resign"), api.delete(game)]
    replies += [api.get(game + part) for part in ("", "/guesses", "/hint", "/remaining", "/review")]
    for reply in replies:
        refused(reply, 404, "game_not_found")


def test_a_retry_gets_the_first_reply_even_after_the_end(api):
    game = start(api, max_guesses=5)
    first = created(guess(api, game, "AAAA", key="one"))
    assert created(guess(api, game, "a a-a,a", key='"one"')) == first
    last = created(guess(api, game, "AABN", key="two"))
    assert created(guess(api, game, "AAAA", key="one")) == first
    assert created(guess(api, game, "AABN", key="two")) == last
    assert played(api, game) == ["AAAA", "AABN"]


def test_a_key_belongs_to_one_guess_of_one_game(api):
    game, other = start(api), start(api)
    refused(guess(api, game, "AAA", key="k" * 255), 422, "wrong_length")
    created(guess(api, game, "AAAA", key="k" * 255))
    reply = guess(api, game, "BBBB", key="k" * 255)
    refused(reply, 422, "idempotency_key_reused", "Idempotency-Key")
    created(guess(api, other, "BBBB", key="k" * 255))
    assert (played(api, game), played(api, other)) == (["AAAA"], ["BBBB"])


def test_only_guesses_honour_a_key(api):
    body, key = {"number_of_letters": 6, "pattern_length": 4}, {"Idempotency-Key": "k"}
    assert len({created(api.post("/games", json=body, headers=key))["id"] for _ in range(2)}) == 2


def test_the_first_error_that_applies_wins(api):
    game = start(api, allow_repeats=False, pattern="ABCD")
    created(guess(api, game, "DCBA", key="used"))
    refused(guess(api, "/games/none", 7), 422, "invalid_request", "guess")
    refused(guess(api, "/games/none", "Z", key="a b"), 422, "invalid_request", "Idempotency-Key")
    refused(guess(api, "/games/none", "Z"), 404, "game_not_found")
    sentences = [
        refused(guess(api, game, "AAZ"), 422, "unknown_letter", "guess"),
        refused(guess(api, game, "AAB"), 422, "wrong_length", "guess"),
        refused(guess(api, game, "ABBC"), 422, "repeated_letter", "guess"),
    ]
    assert sentences == [
        'The guess has "Z"; this game uses only A to N.',
        "The guess has 3 letters; the pattern has 4.",
        'The guess repeats "B"; this game allows each letter only once.',
    ]
    api.post(f"{game}/resign")
    refused(guess(api, game, "Z", key="used"), 422, "idempotency_key_reused")
    refused(guess(api, game, "Z"), 409, "game_over")
    assert played(api, game) == ["DCBA"]


def test_health(api):
    assert api.get("/health").json() == {"status": "ok"}
