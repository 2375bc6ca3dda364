from playwright.sync_api import expect

from mastermind import score
from tests.browser.player import PHONE


def enter(player, guess, black, white):
    """Enter a turn by keyboard."""
    before = player.turns.count()
    player.press("Home", *guess, "Tab", str(black), "Tab", str(white), "Enter")
    expect(player.turns).to_have_count(before + 1)


def test_the_solver_finds_a_secret_from_tapped_pegs(new_player):
    player = new_player(**PHONE)
    player.open()
    player.choose("Solver")
    player.button("New board").tap()
    player.page.get_by_label("Your own letters").fill("rgbyop")
    player.button("Start over").tap()
    expect(player.page.locator("#keypad")).to_have_text("RGBYOP")
    player.sees("#advice", "1,296 patterns fit")
    as_plain_letters = str.maketrans("RGBYOP", "ABCDEF")
    placed = 0
    while placed < 4:
        expect(player.button("List them")).to_be_visible()
        correct, placed = score("FAAC", player.draft().translate(as_plain_letters))
        for colour in ["black"] * placed + ["white"] * (correct - placed):
            player.button(f"Add a {colour} peg").tap()
        player.button("Add turn").tap()
        assert player.turns.count() <= 6
    player.sees("#verdict", "Solved in")
    expect(player.turns.last).to_contain_text("PRRB4 black, 0 white")


def test_suspects_are_marked_and_any_turn_can_be_changed_or_removed(player):
    player.allow(422)
    player.open("#solver")
    enter(player, "ffff", 0, 0)
    enter(player, "aaaa", 3, 0)
    enter(player, "bbbb", 2, 0)
    player.sees("#advice", "No pattern fits")
    expect(player.page.locator(".suspect button")).to_have_text(["AAAA", "BBBB"])

    player.reload()
    player.press("c")
    player.tab_to("Change turn 2, A A A A")
    player.press("Enter", "Tab", "ArrowDown", "Enter")
    player.sees("#advice", "6 patterns fit")
    expect(player.page.locator(".suspect")).to_have_count(0)
    assert player.draft() == "C___"

    player.turns.last.click()
    player.button("Remove").click()
    player.sees("#advice", "96 patterns fit")
    expect(player.turns).to_contain_text(["FFFF0 black", "AAAA2 black"])


def test_the_solver_refuses_too_many_pegs_and_outlasts_a_failed_request(player):
    player.allow(503)
    busy = {"status": 503, "json": {"detail": "Busy."}, "headers": {"Retry-After": "60"}}
    player.page.route("**/hints?*", lambda route: route.fulfill(**busy), times=1)
    player.open("#solver")
    player.sees("#advice", "Busy.")
    player.button("Ask again").click()
    player.sees("#advice", "Try")
    player.page.get_by_label("black pegs").fill("3")
    player.page.get_by_label("white pegs").fill("2")
    player.press("Enter")
    player.sees("#refusal", "from 0 to 4 pegs")
    assert player.turns.count() == 0
