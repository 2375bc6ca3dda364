import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.browser.rivals import Match, agree, fits_every_screen, name, start

pytestmark = pytest.mark.slow


def test_a_duel_between_a_phone_and_a_keyboard_and_its_rematch(new_player):
    host, friend = new_player(**PHONE, color_scheme="dark"), new_player()
    host.open()
    host.page.get_by_role("link", name="Duel", exact=True).click()
    host.page.get_by_text("How long it lasts").click()
    host.page.get_by_label("Time limit").select_option("1 day")
    host.button("Next: set your pattern").click()
    host.page.get_by_label("Your name").fill("Ada")
    for letter in "FAC":
        host.button(letter).click()
    host.button("Lock it in").click()
    host.sees("#room-refusal", "Your pattern has 3 letters; it needs 4.")
    host.button("E").click()
    fits_every_screen(host, "#racer", "#slots", "#keypad", "#enter")
    host.button("Lock it in").click()
    host.sees("#headline", "1 of 2 here")
    host.reload()
    host.sees("#own-pattern", "FACE")
    expect(host.page.locator("#start-round")).to_be_hidden()

    friend.open(host.page.url.replace("#duel", "#race"))
    friend.sees("#headline", f"Set a pattern for {name('Ada')}")
    assert friend.page.url == host.page.url
    friend.sees("#rule", "the duel ends if nobody moves for 36 minutes")
    friend.page.keyboard.type("Bob\nbead\n")
    friend.sees("#own-pattern", "BEAD")
    tab = friend.new_tab()
    tab.open(host.page.url)
    start(friend)
    start(host)
    friend.guess("aabb")
    expect(tab.turns).to_have_count(1)
    host.sees("#announcer", f"{name('Bob')}, 1 guess: 1 in place, 0 elsewhere")
    friend.guess("face")
    host.sees("#deadline [role=timer]", re.compile(r"^3\d:\d\d$"))
    host.page.keyboard.type("bead\n")
    host.sees("#headline", "You win!")
    friend.sees("#headline", f"{name('Ada')} wins")
    expect(friend.page.locator(".small-board header .pegs")).to_have_text(["BEAD", "FACE"])

    host.button("Rematch").click()
    host.sees("#headline", "Set a pattern")
    host.button("Random").click()
    host.button("Lock it in").click()
    friend.button("Join the rematch").click()
    friend.sees("#score", "Ada 1")
    assert friend.draft() == "____"
    friend.page.keyboard.type("cafe\n")
    host.sees("#score", "Ada 1 Bob 0")


def test_a_pattern_that_breaks_the_rules_can_be_mended_and_leaving_frees_the_seat(player):
    player.allow(422)
    duel = Match(player.api, duel=True, allow_repeats=False)
    duel.add_bot("Bob", pattern="FACE")
    player.open(duel.link)
    player.page.keyboard.type("Ada\naabb\n")
    player.sees("#room-refusal", "repeat")
    player.page.keyboard.type("abcd\n")
    player.sees("#own-pattern", "ABCD")
    agree(player, "Leave")
    player.button("Just watch").click()
    player.sees("#headline", "1 of 2 here")
    player.button("Take a seat").click()
    player.page.keyboard.type("dcba\n")
    player.sees("#own-pattern", "DCBA")
