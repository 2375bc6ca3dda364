"""The player's statistics and past games."""

import json

from playwright.sync_api import expect

from tests.browser.player import CLASSIC, PHONE, lose_response


def test_each_game_counts_once_and_has_its_review(new_player):
    player = new_player(**PHONE)
    player.resize("320x568")
    player.start(max_guesses=1)
    player.guess("aaaa")
    for _ in range(20):
        body, key = CLASSIC | {"pattern": "ABCD"}, {"Player-Key": player.key()}
        game = player.api.post("/games", json=body, headers=key).json()
        player.play_elsewhere(game["id"], "FFFF", "ABCD")
    player.reload()
    expect(player.figures()).to_contain_text(
        ["21 Played", "Day streak", "20 Wins in a row", "20 Solved", "20 Best run of wins"]
    )
    player.sees("#boards", "2 guesses 20")
    player.has_in_sight("#figures")
    player.passes_axe()

    games = player.page.locator("#past-games button")
    expect(games).to_have_count(20)
    player.button("Show earlier games").click()
    expect(games.last).to_contain_text("Out of guesses")
    expect(games.last).to_be_focused()
    player.press("Enter")
    player.sees("#grades", "AAAA")
    player.press("Escape")
    expect(games.last).to_be_focused()


def test_a_long_saved_file_is_added_once_and_a_damaged_one_not_at_all(player, tmp_path):
    won = {"board": "6 letters, length 4", "turns": 3, "day": "2026-03-07"}
    games = [won | {"id": f"{number:08}"} for number in range(1000)]
    games[0]["day"] = "2099-01-01"  # the device's clock was wrong
    text = json.dumps({"format": "mastermind-statistics", "games": games})
    (marked := tmp_path / "marked.json").write_text(text, encoding="utf-8-sig")
    (damaged := tmp_path / "damaged.json").write_text(text.replace("3,", '"3",'))
    player.open("#player")
    for file, place, outcome in [
        (damaged, "#refusal", "Nothing has changed"),
        (marked, "#outcome", "Added 1,000 games"),
        (marked, "#outcome", "here already"),
    ]:
        player.page.locator("#saved-file").set_input_files(file)
        player.sees(place, outcome)
    expect(player.figures().first).to_have_text("1000 Played")


def test_games_without_a_guess_or_only_looked_at_are_neither_offered_nor_counted(player):
    player.start()
    player.guess("abcd")
    player.button("Play again").click()
    expect(player.turns).to_have_count(0)
    empty = player.game()["id"]
    player.button("Game options").click()
    expect(player.button("Give up")).to_have_count(0)

    looked_at = player.start(played=["AAAA"])
    with player.page.expect_response("**/me/games?*"):
        player.open()
    expect(player.page.locator("#resume")).to_be_hidden()
    expect(player.page.locator("#badge")).to_be_hidden()
    player.play_elsewhere(looked_at, "ABCD")
    player.api.post(f"/games/{empty}/resign").raise_for_status()
    for id in [looked_at, empty]:
        player.open(f"#game={id}")
        expect(player.page.locator("#verdict")).to_be_visible()
    expect(player.figures()).to_contain_text(["1 Played", "1 Wins in a row"])


def test_a_win_whose_response_was_lost_is_counted(player):
    player.allow("ERR_FAILED")
    player.start()
    player.guess("aaaa")
    player.page.route("**/health", lambda route: route.abort())
    player.page.route("**/games/**", lose_response)
    player.press(*"abcd", "Enter")
    player.sees("#refusal", "did not answer")
    player.page.close()
    tab = player.new_tab()
    tab.open()
    expect(tab.figures()).to_contain_text(["1 Played", "1 Solved"])
