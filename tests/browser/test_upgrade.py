"""What release 1.0.0 left in a browser."""

from playwright.sync_api import expect

from tests.browser.player import CLASSIC

STORE = """values => Object.entries(values).forEach(
    ([name, value]) => localStorage.setItem(`mastermind.${name}`, JSON.stringify(value)))"""


def test_everything_that_release_1_0_0_stored_is_carried_over(player):
    player.allow(404)  # the browser asks for a favicon for the image

    def post(path, **body):
        return player.api.post(path, json=body).raise_for_status().json()

    drafted, unfinished, solved = [post("/games", **CLASSIC, pattern="ABCD")["id"] for _ in "123"]
    challenge = post("/challenges", **CLASSIC, pattern="FACE")
    joined = post(f"/challenges/{challenge['id']}/games", player="Zoë")["id"]
    player.play_elsewhere(drafted, "FFFF")
    player.play_elsewhere(unfinished, "FFFF", "EEEE")
    player.play_elsewhere(joined, "AAAA", "BBBB", "CCCC")
    player.play_elsewhere(solved, "AAAA", "ABCD")
    name = "6 letters, length 4, 3/7/2026, 9:00:00 AM"
    player.page.goto(f"{player.url}/static/icon.svg")
    player.page.evaluate(
        STORE,
        {
            "draft": {"id": drafted, "turns": 1, "letters": ["C", "", "D", ""]},
            "unfinished": unfinished,
            f"joined.{challenge['id']}": joined,
            "owned": [{"id": challenge["id"], "key": challenge["owner_key"], "name": name}],
            "record": [
                {"id": "aaaaaaaa", "board": "8 letters, length 5, no repeats", "turns": None},
                {"id": solved[:8], "board": "6 letters, length 4", "turns": 2},
            ],
            "player": "Zoë",
            "always": True,
        },
    )

    player.open()
    choices = player.page.locator("#resume button")
    for played in ["1 guess played", "2 guesses played", "3 guesses played"]:
        expect(choices.filter(has_text=played)).to_have_count(1)
    player.open(f"#game={solved}")
    player.open(f"#game={drafted}")
    assert player.draft() == "C_D_"
    player.sees("#advice", "625 patterns fit")
    player.press("Home")
    player.guess("abcd")
    expect(player.figures()).to_contain_text(["3 Played", "2 Solved", "2 Wins in a row"])
    expect(player.page.locator("#boards")).to_have_text("6 letters, length 42 turns 2 games")

    player.invite()
    expect(player.page.locator("#player")).to_have_value("Zoë")
    player.page.locator("#open-menu").click()
    player.page.get_by_role("link", name=name).click()
    expect(player.turns).to_have_count(3)
    player.button("Delete challenge").click()
    player.button("Delete").click()
    player.sees("#notice", "deleted")
