"""The links of earlier releases, and what they left in a browser."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.player import CLASSIC

STORE = """values => Object.entries(values).forEach(
    ([name, value]) => localStorage.setItem(`mastermind.${name}`, JSON.stringify(value)))"""


def post(player, path, /, **body):
    return player.api.post(path, json=body).raise_for_status().json()


def store(player, values):
    player.allow(404)  # the browser asks for a favicon for the JSON
    player.page.goto(f"{player.url}/health")
    player.page.evaluate(STORE, values)


def test_release_1_0_0(player):
    drafted, unfinished, solved = [
        post(player, "/games", **CLASSIC, pattern="ABCD")["id"] for _ in "123"
    ]
    challenge = post(player, "/challenges", **CLASSIC, pattern="FACE")
    joined = post(player, f"/challenges/{challenge['id']}/games", player="Zoë")["id"]
    player.play_elsewhere(drafted, "FFFF")
    player.play_elsewhere(unfinished, "FFFF", "EEEE")
    player.play_elsewhere(joined, "AAAA", "BBBB", "CCCC")
    player.play_elsewhere(solved, "AAAA", "ABCD")
    name = "6 letters, length 4, 3/7/2026, 9:00:00 AM"
    store(
        player,
        {
            "draft": {"id": drafted, "turns": 1, "letters": ["C", "", "D", ""]},
            "unfinished": unfinished,
            f"joined.{challenge['id']}": joined,
            "owned": [{"id": challenge["id"], "key": challenge["owner_key"], "name": name}],
            "record": [
                {"id": "aaaaaaaa", "board": "8 letters, length 5, no repeats", "turns": None},
                {"id": solved[:8], "board": "6 letters, length 4", "turns": 2},
            ],
            "always": True,
        },
    )

    player.open(f"#game={solved}")
    player.page.locator("#open-menu").click()
    choices = player.page.locator("#unfinished button")
    for played in ["1 guess played", "2 guesses played", "3 guesses played"]:
        expect(choices.filter(has_text=played)).to_have_count(1)
    player.sees("#owned", name)
    choices.filter(has_text="3 guesses").click()
    expect(player.turns).to_have_count(3)
    assert player.page.url == f"{player.url}/#challenge={challenge['id']}"

    player.open(f"#game={drafted}")
    assert player.draft() == "C_D_"
    player.sees("#advice", "625 patterns fit")
    player.press("Home")
    player.guess("abcd")
    expect(player.figures()).to_contain_text(["3 Played", "2 Wins in a row", "2 Solved"])
    expect(player.page.locator("#boards")).to_have_text("6 letters, length 42 guesses 2")


def test_release_1_1_0(new_player):
    player = new_player(timezone_id="UTC")
    player.page.clock.set_fixed_time(datetime(2026, 3, 8, 12, tzinfo=UTC))
    begun, empty, handed = [post(player, "/games", **CLASSIC, pattern="ABCD") for _ in "123"]
    daily = player.api.get("/daily/2026-03-07").json()
    joined = post(player, f"/challenges/{daily['id']}/games")
    player.play_elsewhere(begun["id"], "FFFF")
    player.play_elsewhere(handed["id"], "FFFF", "EEEE")
    post(player, f"/games/{joined['id']}/resign")

    def saved(game, played):
        detail = f"6 letters, length 4 · {played} played"
        summary = {"title": "Free play", "detail": detail, "isOver": False, "isRace": False}
        return summary | {"savedAt": 1, "isMine": True, "commitment": game["commitment"]}

    won = {"board": "6 letters, length 4", "turns": 4}
    store(
        player,
        {
            f"game.{begun['id']}": saved(begun, "1 guess"),
            f"game.{empty['id']}": saved(empty, "0 guesses") | {"savedAt": 2},
            f"draft.{begun['id']}": {"turns": 1, "rows": ["AB D", "CC  "], "crossed": "EF"},
            "draft.new": {"turns": 0, "rows": [" C  "], "crossed": ""},
            f"joined.{daily['id']}": joined["id"],
            "record": [won | {"id": day, "day": f"2026-03-0{day}"} for day in "67"],
        },
    )

    player.open()
    assert player.draft() == "_C__"
    player.sees("#resume", "1 guess played")
    expect(player.figures()).to_contain_text(["2 Played", "2 Day streak", "2 Wins in a row"])
    player.press("Escape")
    player.page.locator("#resume button").click()
    expect(player.page.locator("#keypad .crossed")).to_have_text(["E", "F"])
    assert player.draft() == "AB_D"
    player.press("c", "Enter")
    player.button("Review").click()
    expect(player.page.locator("#fairness")).to_contain_text("Checked")

    player.open("#daily=2026-03-07")
    player.sees("#verdict", "Gave up")
    player.open(f"#continue={handed['id']}")
    assert (player.turns.count(), player.page.url) == (2, f"{player.url}/")
