from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.player import PHONE, lose_response


def test_each_game_counts_once_and_a_saved_copy_restores_them_elsewhere(new_player, tmp_path):
    player = new_player()
    player.start()
    player.guess("aaaa", "abcd")
    player.start(max_guesses=1)
    player.guess("aaaa")
    player.sees("#verdict", "Out of guesses")
    player.reload()
    expect(player.figures()).to_contain_text(
        ["2 Played", "1 Day streak", "0 Wins in a row", "1 Solved", "1 Best run of wins"]
    )
    player.sees("#boards", "2 guesses 1")
    with player.page.expect_download() as download:
        player.button("Save a copy").click()
    download.value.save_as(copy := tmp_path / "copy.json")
    (marked := tmp_path / "marked.json").write_text(copy.read_text(), encoding="utf-8-sig")
    (other := tmp_path / "other.json").write_text(copy.read_text().replace("2,", '"2",'))

    elsewhere = new_player()
    elsewhere.start()
    elsewhere.guess("abcd")
    figures = elsewhere.figures()
    for file, outcome, played in [
        (other, "Nothing has changed", 1),
        (marked, "Restored 2 games", 3),
        (copy, "here already", 3),
    ]:
        with elsewhere.page.expect_file_chooser() as chooser:
            elsewhere.button("Restore").click()
        chooser.value.set_files(file)
        elsewhere.sees("#restored", outcome)
        expect(figures.first).to_have_text(f"{played} Played")


def test_games_without_a_guess_or_only_looked_at_are_neither_offered_nor_counted(player):
    player.start()
    player.guess("abcd")
    player.button("Play again").click()
    expect(player.turns).to_have_count(0)
    empty = player.game()["id"]
    player.button("Game options").click()
    expect(player.button("Give up")).to_have_count(0)

    looked_at = player.start(played=["AAAA"])
    player.open()
    expect(player.page.locator("#resume")).to_be_hidden()
    expect(player.page.locator("#badge")).to_be_hidden()
    player.play_elsewhere(looked_at, "ABCD")
    player.api.post(f"/games/{empty}/resign").raise_for_status()
    for id in [looked_at, empty]:
        player.open(f"#game={id}")
        expect(player.page.locator("#verdict")).to_be_visible()
    expect(player.figures()).to_contain_text(["1 Played", "1 Wins in a row"])


def test_a_win_whose_reply_was_lost_is_counted(player):
    player.allow("ERR_FAILED")
    player.start()
    player.guess("aaaa")
    player.page.route("**/games/**", lose_response)
    player.press(*"abcd", "Enter")
    player.sees("#refusal", "did not answer")
    player.page.close()
    tab = player.new_tab()
    tab.open()
    expect(tab.figures()).to_contain_text(["1 Played", "1 Solved"])


def test_a_streak_counts_days_and_the_dialog_opens_at_its_top(new_player):
    player = new_player(**PHONE, timezone_id="UTC")
    player.page.clock.set_fixed_time(datetime(2026, 3, 2, 12, tzinfo=UTC))
    days = ["02-20", "02-21", "02-22", "02-28", "02-28", "03-01"] * 3
    record = [
        {"id": "a", "board": f"{n}", "turns": 3, "day": f"2026-{day}"} for n, day in enumerate(days)
    ]
    player.open()
    player.page.evaluate(
        "r => localStorage.setItem('mastermind.record', JSON.stringify(r))", record
    )
    expect(player.figures()).to_contain_text(["2 Day streak", "18 Wins in a row", "3 Best streak"])
    player.has_in_sight("#figures")
