from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.player import PHONE, lose_reply


def test_statistics_count_each_game_once(player):
    player.start()
    player.guess("aaaa", "abcd")
    player.start(max_guesses=1)
    player.guess("aaaa")
    player.sees("#verdict", "Out of guesses")
    player.reload()
    expect(player.figures()).to_contain_text(
        ["2 Played", "1 Solved", "0 Wins in a row", "1 Most wins in a row"]
    )
    player.sees("#boards", "2 turns 1 game")


def test_a_game_that_was_only_looked_at_is_neither_counted_nor_offered(player):
    player.start(played=["ABCD"])
    id = player.start(played=["AAAA"])
    player.open()
    expect(player.page.locator("#resume")).to_be_hidden()
    player.open(f"#game={id}")
    player.play_elsewhere(id, "ABCD")
    player.come_back()
    player.sees("#verdict", "Solved")
    expect(player.figures().first).to_have_text("0 Played")


def test_a_give_up_before_the_first_guess_and_a_win_whose_reply_was_lost_are_counted(player):
    player.allow("ERR_FAILED")
    player.start()
    player.give_up()
    player.start()
    player.page.route("**/games/**", lose_reply)
    player.press(*"abcd", "Enter")
    player.sees("#refusal", "did not answer")
    player.page.close()
    tab = player.new_tab()
    tab.open()
    expect(tab.figures()).to_contain_text(["2 Played", "1 Solved"])


def test_days_in_a_row_are_days_and_the_dialog_opens_at_its_top(new_player):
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
    figures = player.figures()
    expect(figures).to_contain_text(["18 Wins in a row", "2 Days in a row", "3 Most days in a row"])
    expect(player.page.locator("#statistics-title")).to_be_in_viewport()
    expect(player.page.locator("#boards h3").last).not_to_be_in_viewport()
