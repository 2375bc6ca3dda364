import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, EVENTS, MARKUP, PHONE, lose_response
from tests.browser.rivals import (
    UNSOLVABLE,
    WALKOVER,
    Bot,
    Match,
    agree,
    bearer,
    fits_every_screen,
    name,
    start,
)

pytestmark = pytest.mark.slow


def test_a_race_between_a_phone_and_a_keyboard_and_its_rematch(new_player):
    host, friend = new_player(**PHONE, **CLIPBOARD), new_player(color_scheme="dark")
    host.open()
    host.page.get_by_role("link", name="Race", exact=True).click()
    host.button("Make the link").click()
    host.sees("#setup-refusal", "Type your name")
    fits_every_screen(host, "#start")
    host.page.get_by_label("Your name").fill("Ada")
    host.page.get_by_text("Make your own board").click()
    host.page.get_by_label("Letters, up to").fill("1")  # so that AAAA wins
    host.button("Make the link").dblclick()
    host.sees("#headline", "1 of 2 here")
    fits_every_screen(host, "#race-link", "#invitation .primary", "#room-end", "#start-round")
    link = host.copied("Copy link")
    assert link == host.page.url
    assert host.api.get(f"/matches/{link.split('=')[1]}").json()["idle_limit_seconds"] == 90

    friend.open(link)
    friend.passes_axe()
    friend.page.keyboard.type(f"{MARKUP}\n")
    host.sees("#headline", "2 of 2 here")
    friend.tab_to("Start")
    friend.press("Enter")
    expect(friend.button("Guess")).to_be_visible()
    expect(friend.button("Hint")).to_be_hidden()
    friend.guess("aaaa")
    friend.sees("#awaited", f"Waiting for {name('Ada')}")
    host.sees("#players", "Solved in 1")
    expect(host.page.locator("#players .keys")).to_have_count(0)
    start(host)
    expect(host.page.locator("#rivals .keys")).to_have_count(1)
    host.option("Give up")
    host.page.locator("#agree").click()

    host.sees("#headline", f"{name(MARKUP)} wins")
    friend.sees("#headline", "You win!")
    expect(host.page.locator(".small-board h3")).to_have_text(["Ada (you)", MARKUP])
    host.sees("#answer", "AAAA")
    fits_every_screen(host, "#headline", "#rematch")
    friend.passes_axe()
    friend.tab_to("Review")
    friend.press("Enter")
    expect(friend.page.locator("#fairness")).to_contain_text("Checked")
    friend.press("Escape")
    friend.tab_to("Rematch")
    friend.press("Enter")
    friend.sees("#headline", "1 of 2 here")
    host.sees("#rematch-news", f"{name(MARKUP)} is in the rematch")
    host.button("Join the rematch").click()
    for player in [host, friend]:
        player.sees("#headline", "2 of 2 here")
        player.sees("#score", f"{MARKUP} 1 Ada 0")
    assert host.page.url == friend.page.url != link
    host.has_in_sight("#room-end")


def test_a_rematch_that_has_ended_leads_on_to_one_that_has_not(player):
    match = Match(player.api, **WALKOVER)
    match.join_in(player, "Ada")
    bob = match.add_bot("Bob")
    bob.give_up()
    start(player)
    player.press("a", "Enter")
    player.sees("#headline", "You win!")

    again = player.api.post(f"{match.path}/rematch", headers=match.owner, json={"open": True})
    match.path = f"/matches/{again.json()['id']}"
    match.add_bot("Bob").play("A")
    player.sees("#rematch", "Join the rematch")
    match.end()
    player.button("Rematch").click()
    player.sees("#headline", "1 of 2 here")
    player.sees("#score", "Ada 1 Bob 1")
    expect(player.button("Copy link")).to_be_visible()
    expect(player.page.locator("#detail")).not_to_contain_text("from their results")


def test_the_idle_limit_counts_down_by_the_service_s_clock_and_can_be_put_off(new_player):
    player = new_player(**PHONE)
    player.page.clock.install(time=time.time() + 7200)
    match = Match(player.api, seats=5, idle_limit_seconds=3000, **UNSOLVABLE)
    bots = [match.add_bot(rival) for rival in ["Bob", "A rival with a very long name", "Zoë"]]
    match.join_in(player, "Ada", match.host_link)
    player.sees("#headline", "4 of 5 here")
    start(player)
    bots.append(match.add_bot("Kai"))
    expect(player.page.locator("#rivals li")).to_have_count(4)
    expect(player.page.locator("#deadline")).to_be_hidden()
    keypad = player.page.locator("#keypad").bounding_box()
    for bot in bots[:3]:
        bot.give_up()
    player.sees("#deadline [role=timer]", re.compile(r"^(4\d|50):\d\d$"))
    assert player.page.locator("#keypad").bounding_box() == keypad
    fits_every_screen(player, "#end", "#deadline button", "#keypad", "#guess", "#rivals")

    before = match.state()["ends_at"]
    with player.page.expect_response("**/games"):
        player.button("Still thinking").click()
    assert match.state()["ends_at"] > before


def test_the_end_says_why_it_came_and_ranks_nobody_who_never_started(player):
    match = Match(player.api, seats=4, idle_limit_seconds=1, **WALKOVER)
    ada, bob, _, dee = [match.add_bot(each) for each in ["Ada", "Bob", "Cy", "Dee"]]
    player.open(match.link)
    player.sees("#detail", "This race is full")
    bob.play()
    ada.play("A")
    # The limit starts to run with this last request, so nothing here has to be quick.
    dee.give_up()
    player.sees("#headline", f"{name('Ada')} wins")
    player.sees("#detail", f"1 second. {name('Bob')} was cut off. {name('Cy')} never started.")
    lines = player.page.locator("#players li")
    expect(lines).to_contain_text(["Solved in 1", "Cut off", "Never started", "Gave up"])
    expect(lines.get_by_role("img")).to_have_count(1)
    expect(player.page.locator("#players")).not_to_contain_text("11")

    player.open(Match(player.api, time_limit_seconds=1).link)
    player.sees("#headline", "Nobody came")


def test_the_host_removes_one_player_and_stops_the_others(new_player):
    host, friend = new_player(), new_player()
    friend.allow(409)
    match = Match(host.api, seats=3, **UNSOLVABLE)
    bob = match.add_bot("Bob")
    match.join_in(host, "Ada", match.host_link)
    match.join_in(friend, "Pest")
    agree(host, "Remove Pest")
    friend.sees("#room-refusal", "no longer in this race")
    host.sees("#headline", "2 of 3 here")

    friend.page.get_by_label("Your name").fill("bob")
    friend.press("Enter")
    friend.sees("#room-refusal", "pick another name")
    friend.page.get_by_label("Your name").fill("Cy")
    friend.press("Enter")
    agree(friend, "Leave")
    friend.button("Join").click()
    start(friend)
    bob.play("AAAABBBB")
    start(host)
    agree(host, "Remove Bob")
    friend.sees("#players", "Removed")
    host.button("End").click()
    host.sees("#confirm", f"You and {name('Cy')} will be cut off")
    host.button("End it").click()
    host.sees("#headline", "You stopped the race")
    friend.sees("#headline", "The host stopped the race")
    friend.sees("#detail", f"Nobody wins. You and {name('Ada')} were cut off.")


def test_the_seat_goes_along_to_another_device_and_both_keep_up(new_player):
    first, second = new_player(), new_player()
    match = Match(first.api, rounds=2, **UNSOLVABLE)
    bob = match.add_bot("Bob")
    bob.give_up()
    bob.play("AAAABBBB")
    match.join_in(first, "Zoë & co", match.host_link)
    first.reload()
    assert match.state()["standings"][1]["state"] == "waiting"
    start(first)
    first.guess("aaaabbbb")
    first.press("c")
    first.reload()
    assert (first.turns.count(), first.draft()) == (1, "C_______")

    second.open(first.private_link())
    assert second.page.url == first.page.url == f"{first.url}/{match.link}"
    assert (second.turns.count(), second.draft()) == (1, "C_______")
    second.sees("#players", "Bob")
    expect(second.button("End")).to_be_visible()
    second.guess("ccccdddd")
    expect(first.turns).to_have_count(2)
    second.give_up()
    first.sees("#verdict", "Gave up")
    pegs_of_bob = second.page.locator("#players li:not(.mine) .keys")
    expect(pegs_of_bob).to_have_count(0)
    second.button("Start round 2").click()
    second.sees("#title", "Round 2 of 2")
    expect(pegs_of_bob).to_have_count(1)
    second.option("Leave the race")
    second.page.locator("#agree").click()
    first.sees("#detail", "You have left this race")


def test_a_bad_network_loses_neither_the_seat_nor_the_rival_and_is_not_taken_for_live(player):
    player.allow("ERR_FAILED", 404)
    player.page.clock.install()
    match = Match(player.api, **UNSOLVABLE)
    rival = match.add_bot("Bob")
    player.open(match.link)
    player.page.route("**/entrants", lose_response)
    player.page.keyboard.type("Ada\n")
    player.sees("#room-refusal", "did not answer")
    player.page.unroute_all(behavior="wait")
    player.reload()
    player.page.route("**/games", lose_response)
    player.button("Start").click()
    player.sees("#room-refusal", "did not answer")
    player.page.unroute_all(behavior="wait")
    player.reconnect()
    expect(player.button("Guess")).to_be_visible()
    expect(player.page.locator("#race-refusal")).to_be_empty()

    stalled = player.hold(EVENTS)
    player.reconnect()
    route = stalled()
    player.page.route(EVENTS, lambda retry: retry.abort())
    player.page.clock.fast_forward(16_000)
    player.sees("#deadline", "Reconnecting")
    rival.play("AAAABBBB", "CCCCDDDD")
    route.abort()
    player.page.unroute_all(behavior="wait")
    player.reconnect()
    expect(player.page.locator("#deadline")).to_be_hidden()
    expect(player.page.locator("#players .keys")).to_have_count(2)

    player.api.delete(match.path, headers=match.owner).raise_for_status()
    player.sees("#headline", "This race was deleted")
    expect(player.button("Guess")).to_be_hidden()
    assert player.page.evaluate("id => localStorage[`mastermind.race.${id}`]", match.id) is None


def test_a_roster_s_seat_as_release_1_1_stored_it_opens_and_its_rematch_keeps_the_roster(player):
    match = Match(player.api, players=["Ada", "Bob"], **UNSOLVABLE)
    player.open(match.link)
    player.sees("#headline", "0 of 2 started")
    player.sees("#detail", "for invited players")
    key = match.made["entrants"][0]["entrant_key"]
    game = Bot(match, key).play("AAAABBBB")
    seat = {"savedAt": 1, "player": "Ada", "retryKey": "1-2", "entrantKey": key, "gameId": game}
    store = "([name, value]) => localStorage.setItem(name, value)"
    player.page.evaluate(store, [f"mastermind.race.{match.id}", json.dumps(seat)])
    player.open()
    player.page.locator("#resume button", has_text="Race").click()
    expect(player.turns).to_have_count(1)
    player.api.post(f"{match.path}/withdraw", headers=bearer(key)).raise_for_status()
    match.end()
    player.button("Rematch").click()
    player.sees("#headline", "0 of 2 started")
    start(player)
    player.sees("#headline", "1 of 2 started")


def test_a_teacher_watches_a_class_of_30_in_large_type_on_one_screen(new_player):
    teacher = new_player(viewport={"width": 1280, "height": 720})
    teacher.open("#race")
    teacher.page.get_by_label("only watch").check()
    teacher.page.get_by_label("Players").fill("31")
    teacher.page.get_by_text("Make your own board").click()
    teacher.page.get_by_label("Letters, up to").fill("1")
    teacher.press("Enter")
    teacher.sees("#headline", "0 of 31 here")
    match = Match.at(teacher.api, teacher.page.url)
    pupils = [match.add_bot(f"Pupil number {number}") for number in range(30)]
    pupils[17].play("AAAA")
    teacher.reload()
    teacher.sees("#headline", "30 of 31 here, 1 finished")
    lines = teacher.page.locator("#players li")
    expect(lines.first).to_contain_text("Pupil number 17")
    teacher.has_in_sight("#room-end", "#race-link", "#players li:last-child", "#players")
    assert lines.last.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 26
    teacher.passes_axe()

    for pupil in pupils[:17] + pupils[18:]:
        pupil.give_up()
    teacher.button("Show the results").click()
    teacher.sees("#headline", f"{name('Pupil number 17')} wins")
    teacher.has_in_sight("#players li:last-child")
    teacher.button("Rematch").click()
    teacher.sees("#headline", "0 of 31 here")
    teacher.sees("#score", "Pupil number 17 1")
