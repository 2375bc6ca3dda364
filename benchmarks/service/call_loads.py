"""A load for each call of the API. Each sets up what it needs, and returns `n` requests."""

import random
import secrets
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

from benchmarks.service.client import Client, bearer, get, player_key, post, request
from mastermind.domain.scoring import compare

CallLoad = Callable[[Client, int], list[bytes]]
Made = list[dict[str, Any]]

CLASSIC = {"number_of_letters": 6, "pattern_length": 4}
KNOWN = CLASSIC | {"pattern": "FACE"}
RACE = CLASSIC | {"max_guesses": 10}
FOUR_PLAYERS = RACE | {"players": ["Ada", "Bob", "Cy", "Di"]}
ZOE = {"player": "Zoë"}
WAITING = FOUR_PLAYERS | {"wait_for_owner": True}
POOL = 100  # how many things a load spreads over, where each can take many requests


def repeated(made: Made, n: int) -> Made:
    return list(islice(cycle(made), n))


def miss() -> str:
    """A random guess that is never the pattern."""
    return random.choice("ABCDE") + "".join(random.choices("ABCDEF", k=3))


def play(api: Client, games: Made, guess: Callable[[], str] = miss) -> None:
    api.make(post(f"/games/{game['id']}/guesses", {"guess": guess()}) for game in games)


def games(api: Client, n: int = POOL, turns: int = 0) -> Made:
    made = api.make([post("/games", KNOWN)] * n)
    play(api, made * turns)
    return made


def solved_games(api: Client) -> Made:
    made = games(api, turns=4)
    play(api, made, lambda: "FACE")
    return made


def challenges(api: Client, n: int = POOL) -> Made:
    return api.make([post("/challenges", KNOWN)] * n)


def played_challenges(api: Client) -> Made:
    """Each has ten names on its scoreboard."""
    made = challenges(api, 20)
    joins = (post(f"/challenges/{c['id']}/games", {"player": f"P{n}"}) for n, c in named(made, 200))
    play(api, api.make(joins), lambda: "FACE")
    return made


def solved_by_zoe(api: Client, n: int) -> Made:
    made = challenges(api, n)
    play(api, api.make(post(f"/challenges/{c['id']}/games", ZOE) for c in made), lambda: "FACE")
    return made


def named(made: Made, n: int) -> enumerate[dict[str, Any]]:
    return enumerate(repeated(made, n))


def matches(api: Client, n: int = POOL, settings: dict[str, Any] = FOUR_PLAYERS) -> Made:
    return api.make([post("/matches", settings)] * n)


def as_entrants(call: str, made: Made) -> list[bytes]:
    return [
        post(f"/matches/{match['id']}/{call}", None, bearer(entrant["entrant_key"]))
        for match in made
        for entrant in match["entrants"]
    ]


def played_matches(api: Client) -> Made:
    made = matches(api, 20)
    api.make(
        post(f"/games/{game['id']}/guesses", {"guess": miss()})
        for game in api.make(as_entrants("games", made))
    )
    return made


def ended(api: Client, made: Made) -> Made:
    api.make(on_each("POST /matches/{id}/end", made))
    return made


def position(turns: int) -> dict[str, Any]:
    def scored(guess: str) -> dict[str, Any]:
        correct, in_place = compare("FACE", guess)
        return {"guess": guess, "correct_letters": correct, "letters_in_correct_place": in_place}

    return CLASSIC | {"guesses": [scored(miss()) for _ in range(turns)]}


def players(api: Client, n: int = POOL, name: str = "Zoë") -> Made:
    return api.make([post("/players", {"name": name})] * n)


def as_players(path: str, made: Made, body: object = None) -> list[bytes]:
    return [post(path.format(**one), body, player_key(one["player_key"])) for one in made]


def regulars(api: Client, n: int = 20) -> Made:
    """Players with ten solved games, a challenge and a match each."""
    made = players(api, n)
    play(api, api.make(as_players("/games", made * 10, KNOWN)), lambda: "FACE")
    api.make(as_players("/challenges", made, KNOWN) + as_players("/matches", made, RACE))
    return made


def with_games(api: Client, n: int) -> Made:
    """Players with one solved game each."""
    made = players(api, n)
    play(api, api.make(as_players("/games", made, KNOWN)), lambda: "FACE")
    return made


def saved_record(
    size: int = 20, board: Callable[[], str] = lambda: "6 letters, length 4"
) -> object:
    ids = (secrets.token_urlsafe(6) for _ in range(size))
    return {"games": [{"id": id, "board": board(), "turns": 4, "day": "2026-03-07"} for id in ids]}


def pairs(
    path: str, field: str, key: str, make: Callable[[Client, int], Made]
) -> dict[str, CallLoad]:
    """The load of a call in which each player names a thing of their own in the body."""

    def load(api: Client, n: int) -> list[bytes]:
        made = zip(players(api, n), make(api, n), strict=True)
        return [post(path, {field: it[key]}, player_key(one["player_key"])) for one, it in made]

    return {f"POST {path}": load}


def seats_in_leagues(api: Client, n: int) -> Made:
    """Players, each with the id of a league of ten that they may join."""
    made = api.make([post("/leagues", CLASSIC)] * (n // 10 + 1))
    people = api.make(post("/players", {"name": f"P{number}"}) for number in range(n))
    return [{"id": league["id"]} | one for league, one in zip(cycle(made), people, strict=False)]


def members(api: Client, n: int = POOL) -> Made:
    made = seats_in_leagues(api, n)
    taken = api.make(as_players("/leagues/{id}/games", made))
    api.make(post(f"/games/{game['id']}/resign") for game in taken)
    return made


def on_each(call: str, made: Made, body: object = None) -> list[bytes]:
    """A request for each of these things, with its owner's key or the player's, if it has one."""
    method, path = call.split()

    def key_of(one: dict[str, Any]) -> str:
        if "player_key" in one:
            return (
                player_key(one["player_key"]) + f"Cookie: mastermind_player={one['player_key']}\r\n"
            )
        return bearer(one["owner_key"]) if "owner_key" in one else ""

    return [
        request(method, path.format(**one), body() if callable(body) else body, key_of(one))
        for one in made
    ]


def each(call: str, make: Callable[[Client], Made], body: object = None) -> dict[str, CallLoad]:
    """The load of a call that can be repeated on the same things."""
    return {call: lambda api, n: on_each(call, repeated(make(api), n), body)}


def once(
    call: str, make: Callable[[Client, int], Made], body: object = None
) -> dict[str, CallLoad]:
    """The load of a call that uses a thing up."""
    return {call: lambda api, n: on_each(call, make(api, n), body)}


def posts(path: str, body: Callable[[], object]) -> dict[str, CallLoad]:
    return {f"POST {path}": lambda _, n: [post(path, body()) for _ in range(n)]}


def take_seats(api: Client, n: int) -> list[bytes]:
    made = matches(api, n // 4 + 1, RACE | {"seats": 4})
    return [post(f"/matches/{m['id']}/entrants", {"player": f"P{k}"}) for k, m in named(made, n)]


def read_seats(api: Client, n: int) -> list[bytes]:
    made = repeated(played_matches(api), n)
    return [get(f"/matches/{m['id']}/seat", bearer(m["entrants"][0]["entrant_key"])) for m in made]


LOADS: dict[str, CallLoad] = {
    **posts("/games", lambda: CLASSIC),
    **each("POST /games/{id}/guesses", lambda api: games(api, 1000), {"guess": "AABB"}),
    **each("GET /games/{id}", lambda api: games(api, turns=5)),
    **each("GET /games/{id}/guesses", lambda api: games(api, turns=5)),
    **once("POST /games/{id}/resign", games),
    **once("DELETE /games/{id}", games),
    **each("GET /games/{id}/remaining", lambda api: games(api, turns=2)),
    **each("GET /games/{id}/hint", lambda api: games(api, turns=2)),
    **each("GET /games/{id}/review", solved_games),
    **each("GET /games/{id}/explanation", solved_games),
    **posts("/hints", lambda: position(2)),
    **posts("/reviews", lambda: position(4)),
    **posts("/explanations", lambda: position(4)),
    **posts("/puzzles", lambda: CLASSIC),
    **posts("/challenges", lambda: CLASSIC),
    **each("GET /challenges/{id}", challenges),
    **each("POST /challenges/{id}/games", challenges, ZOE),
    **each("GET /challenges/{id}/results", played_challenges),
    **each("GET /challenges/{id}/events", played_challenges),
    **once("POST /challenges/{id}/withdraw", solved_by_zoe, ZOE),
    **once("DELETE /challenges/{id}", challenges),
    **each("GET /daily", lambda _: [{}]),
    **each("GET /daily/{date}", lambda _: [{"date": "2026-03-07"}]),
    **posts("/matches", lambda: RACE),
    **each("GET /matches/{id}", played_matches),
    **each("GET /matches/{id}/events", played_matches),
    "GET /matches/{id}/seat": read_seats,
    "POST /matches/{id}/entrants": take_seats,
    "POST /matches/{id}/games": lambda api, n: as_entrants("games", matches(api, n // 4)),
    **each("GET /matches/{id}/games", lambda api: ended(api, played_matches(api))),
    **once("POST /matches/{id}/withdraw", matches, {"player": "Ada"}),
    **once("POST /matches/{id}/start", lambda api, n: matches(api, n, WAITING)),
    **once("POST /matches/{id}/end", matches),
    **once("POST /matches/{id}/rematch", lambda api, n: ended(api, matches(api, n))),
    **once("DELETE /matches/{id}", matches),
    **posts("/players", lambda: {"name": "Zoë"}),
    **each("GET /me", players),
    **each("PATCH /me", players, {"time_zone": "Europe/Paris"}),
    **once("DELETE /me", with_games),
    **each("GET /me/games", regulars),
    **each("GET /me/contests", regulars),
    **each("GET /me/statistics", regulars),
    **once("POST /me/statistics/import", players, saved_record),
    **pairs("/me/adopt", "game_id", "id", games),
    **pairs("/me/merge", "player_key", "player_key", with_games),
    **once("POST /me/key", players),
    **each("GET /me/cookie", players),
    **each("PUT /me/cookie", players),
    **each("DELETE /me/cookie", players),
    **posts("/leagues", lambda: CLASSIC),
    **each("GET /leagues/{id}", members),
    **once("POST /leagues/{id}/games", seats_in_leagues),
    **once("POST /leagues/{id}/withdraw", members),
    **once("DELETE /leagues/{id}", lambda api, n: api.make([post("/leagues", CLASSIC)] * n)),
    **posts(
        "/qr-codes", lambda: {"text": f"https://example.org/#match={secrets.token_urlsafe(16)}"}
    ),
    "GET /health": lambda _, n: [get("/health")] * n,
}
