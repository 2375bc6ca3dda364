"""The choices for a new game."""

import pytest
from playwright.sync_api import expect


def test_presets_and_settings(player):
    player.allow(422)
    player.open()
    player.button("New game").click()
    player.button("Large 8 × 5").click()  # noqa: RUF001
    player.page.get_by_label("Length").fill("9")
    player.page.get_by_label("Letters may repeat").uncheck()
    player.page.get_by_label("Guesses allowed").fill("")
    player.button("Start").click()
    player.sees("#setup-refusal", "not 9")
    player.page.get_by_label("Length").fill("3")
    player.press("Enter")
    player.sees("#settings", "8 letters, length 3, no repeats")
    assert player.game()["max_guesses"] is None
    player.guess("abh")


def test_bulls_and_cows(player):
    player.allow(422)
    player.open()
    player.button("New game").click()
    player.page.get_by_role("button", name="Bulls and Cows").click()
    player.button("Start").click()
    player.sees("#settings", "10 digits, length 4, no repeats")
    player.press(*"0012", "Enter")
    player.sees("#refusal", 'repeats "0"')
    player.press("Home")
    player.guess("0123")
    assert (player.game()["letters"], player.played()) == ("0123456789", ["0123"])


def test_hard_mode_refuses_a_guess_that_does_not_fit(player):
    player.allow(422)
    player.open()
    player.button("New game").click()
    player.page.get_by_label("Hard mode").check()
    player.button("Start").click()
    player.sees("#settings", "hard mode")
    assert player.game()["hard_mode"]

    player.start(hard_mode=True, played=["FFFF"])
    player.press(*"faaa", "Enter")
    player.sees("#refusal", "must fit every reply: turn 1")
    assert (player.draft(), player.played()) == ("FAAA", ["FFFF"])


@pytest.mark.parametrize("purpose", ["game", "challenge"])
def test_the_guess_limit_is_in_sight_and_follows_the_board_until_it_is_typed(player, purpose):
    player.open()
    player.button("New game").click() if purpose == "game" else player.choose("Challenge")
    limit = player.page.get_by_label("Guesses allowed")
    expect(limit).to_be_in_viewport()
    expect(limit).to_have_value("10")
    player.page.get_by_label("Letters, up to").fill("15")
    player.page.get_by_label("Length").fill("30")
    expect(limit).to_have_value("")
    limit.fill("40")
    player.page.get_by_label("Length").fill("31")
    player.press("Enter")
    player.sees("#progress", "40 guesses left")


def test_cancel_stops_a_slow_start(player):
    player.open()
    player.press(*"ab")
    for open_dialog, start, url in [
        (player.button("New game").click, "Start", "**/games"),
        (lambda: player.choose("Challenge"), "Make the link", "**/challenges"),
        (player.button("Race").click, "Make the link", "**/matches"),
    ]:
        held = player.hold(url)
        open_dialog()
        player.button(start).click()
        route = held()
        with player.page.expect_event("requestfailed") as cancelled:
            player.button("Cancel").click()
        assert cancelled.value == route.request
    assert (player.page.url, player.draft()) == (f"{player.url}/", "AB__")
    player.button("New game").click()
    player.button("Start").click()
    expect(player.button("Give up")).to_be_visible()


def test_enter_plays_the_row_that_was_tapped_after_a_dialog(player):
    player.start()
    player.button("New game").click()
    player.button("Cancel").click()
    for letter in "AABB":
        player.button(letter).click()
    player.press("Enter")
    expect(player.turns).to_have_count(1)
    expect(player.page.locator("#setup")).to_be_hidden()
