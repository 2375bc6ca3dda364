"""The choices for a new game."""

from playwright.sync_api import expect

COLOURS = "pegs => pegs.map(peg => peg.dataset.colour)"


def open_setup(player):
    player.button("New game").click()
    if player.page.get_by_label("Length").is_hidden():
        player.page.get_by_text("Make your own board").click()
    return player.page.get_by_label


def test_a_board_of_one_s_own(player):
    player.allow(422)
    player.open()
    field = open_setup(player)
    player.button("Large").click()
    expect(field("Guesses allowed")).to_have_value("12")
    field("Length").fill("9")
    expect(field("Guesses allowed")).to_have_value("12")
    field("Guesses allowed").fill("40")
    field("The pattern may repeat").uncheck()
    player.button("Start").click()
    player.sees("#setup-refusal", "not 9")
    field("Your own letters").fill("9-0")
    player.press("Enter")
    player.sees("#setup-refusal", "runs backwards")
    field("Your own letters").fill("blue, pink")
    player.press("Enter")
    player.sees("#setup-refusal", "one initial for each colour")
    field("Your own letters").fill("0-9")
    field("A guess may repeat").check()
    field("Length").fill("3")
    player.press("Enter")
    player.sees("#settings", "10 digits, length 3, repeats only in guesses")
    player.sees("#progress", "40 guesses left")
    player.guess("112")

    field = open_setup(player)
    expect(field("A guess may repeat")).to_be_checked()
    field("Your own letters").fill("rgbykwx")
    expect(field("Letters, up to")).to_have_value("7")
    field("Hard mode").check()
    player.button("Start").click()
    player.sees("#settings", "hard mode")
    colours = player.page.locator("#keypad .peg").evaluate_all(COLOURS)
    assert colours == ["red", "green", "blue", "yellow", "black", "white", "purple"]


def test_bulls_and_cows(player):
    player.allow(422)
    player.open()
    player.button("New game").click()
    player.button("Bulls and Cows").click()
    player.button("Start").click()
    player.sees("#settings", "10 digits, length 4, no repeats")
    player.open()  # as after closing the tab
    player.page.locator("#resume button", has_text="10 digits").click()
    player.sees("#settings", "10 digits")
    player.sees("#help", "1 bull:")
    player.start("0123", number_of_letters=10, letters="0123456789", allow_repeats=False)
    player.guess("0219")
    expect(player.turns).to_contain_text("1 bull, 2 cows")
    player.button("Why?").click()
    player.sees("#reasoning-title", "A bull is in place, a cow is elsewhere")


def test_closing_the_dialog_stops_a_slow_start_and_enter_then_plays_the_row(player):
    player.open()
    player.press(*"ab")
    player.stop_clock()
    held = player.hold("**/games")
    player.button("New game").click()
    player.button("Start").click()
    route = held()
    with player.page.expect_event("requestfailed") as cancelled:
        player.button("Close").click()
    assert cancelled.value == route.request
    for letter in "CD":
        player.button(letter).click()
    player.press("Enter")
    expect(player.turns).to_contain_text("ABCD")
