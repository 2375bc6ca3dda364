import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, EVENTS, MARKUP, PHONE, lose_response
from tests.browser.rivals import (
    UNSOLVABLE,
    WALKOVER,
    Match,
    agree,
    fits_every_screen,
    name,
    start,
)

pytestmark = pytest.mark.slow

COUNT_CONFETTI = """window.confetti = 0;
    new MutationObserver(changes => {
        const added = changes.flatMap(change => [...change.addedNodes]);
        confetti += added.filter(node => node.className === "confetti").length;
    }).observe(document, {childList: true, subtree: true})"""
IS_UNCUT = """name => name.getBoundingClientRect().right <= name.closest("bdi")
    .getBoundingClientRect().right + 1 && name.scrollWidth <= name.clientWidth"""
IDLE_RULE = "Once someone has finished, the race ends if nobody moves for 90 seconds."


def settings_sent(player):
    """Submit the form that sets up a race, and return what the page asked the service for."""
    with player.page.expect_request("**/matches") as sent:
        player.button("Make the link").click()
    expect(player.page.locator("#race-link")).to_be_visible()
    return sent.value.post_data_json


def pattern_from_pegs(api, rules, replies):
    """The pattern of someone who followed the coach, from their replies alone."""
    turns = []
    for reply in replies:
        turns.append({"guess": coach_s_guess(api, rules, turns), **reply})
    return turns[-1]["guess"]


def coach_s_guess(api, rules, turns):
    return api.post("/hints", json=rules | {"guesses": turns}).raise_for_status().json()["guess"]


def wins_by_reading_the_standings(api, settings, races):
    """In how many races a spy solves at the first guess, after a rival who follows the coach."""
    rules, wins = {"number_of_letters": 6, "pattern_length": 4}, 0
    for _ in range(races):
        match = Match(api, **settings)
        rival, spy = match.add_bot("Rival"), match.add_bot("Spy")
        game = f"/games/{rival.play()}"
        while (state := api.get(game).json())["status"] == "in_progress":
            guess = coach_s_guess(api, rules, state["guesses"])
            api.post(f"{game}/guesses", json={"guess": guess}).raise_for_status()
        deduced = pattern_from_pegs(api, rules, match.state()["standings"][0]["replies"])
        assert deduced == state["pattern"]
        wins += api.get(f"/games/{spy.play(deduced)}").json()["status"] == "solved"
    return wins


def test_a_race_between_a_phone_and_a_keyboard_and_its_rematch(new_player):
    host = new_player(**PHONE, **CLIPBOARD, reduced_motion="no-preference")
    friend = new_player(color_scheme="dark", reduced_motion="no-preference")
    for player in [host, friend]:
        player.page.add_init_script(COUNT_CONFETTI)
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
    friend.sees("#rule", IDLE_RULE)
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
    expect(host.page.locator("#players .keys")).to_have_count(1)
    start(host)
    expect(host.page.locator("#rivals .keys")).to_have_count(1)
    time_to_beat = Match.at(host.api, link).state()["standings"][0]["duration_seconds"]
    host.page.wait_for_timeout(time_to_beat * 1000)  # so that the host solves it, and still loses
    host.page.keyboard.type("aaaa\n")

    host.sees("#headline", f"{name(MARKUP)} wins")
    friend.sees("#headline", "You win!")
    expect(host.page.locator(".small-board h3")).to_have_text(["Ada (you)", MARKUP])
    assert [player.page.evaluate("confetti") for player in [host, friend]] == [0, 1]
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


def test_reading_the_standings_gains_nothing_and_one_pattern_for_all_hides_the_pegs(player):
    player.open("#race")
    player.page.get_by_label("Your name").fill("Ada")
    defaults = settings_sent(player)
    # Luck wins one race in 1,296, so three of ten happen once in 18 million runs.
    assert wins_by_reading_the_standings(player.api, defaults, races=10) <= 2
    assert wins_by_reading_the_standings(player.api, defaults | {"same_patterns": True}, 2) == 2

    player.page.get_by_role("link", name="Race", exact=True).click()
    player.page.get_by_label("One pattern for all").check()
    player.page.get_by_text("How long it lasts").click()
    player.page.get_by_label("Time limit").select_option("1 day")
    player.sees("#idle-rule", "nobody moves for 36 minutes.")
    assert settings_sent(player)["idle_limit_seconds"] == 2160
    match = Match.at(player.api, player.page.url)
    match.add_bot("Bob").play("AABB")
    state = match.state()
    assert state["same_patterns"]
    assert [standing["replies"] for standing in state["standings"]] == [None, None]
    player.sees("#detail", "Everyone has the same pattern")
    player.sees("#rule", "36 minutes")


def test_a_rematch_that_has_ended_leads_on_to_one_that_has_not(player):
    player.allow(403)  # only those who were in a race can ask for its rematch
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
    expect(player.button("Copy link")).to_be_visible()
    expect(player.page.locator("#detail")).not_to_contain_text("from their results")


def test_a_spectator_is_offered_a_seat_only_once_the_players_have_had_a_minute(player):
    player.page.clock.install()
    match = Match(player.api, **WALKOVER)
    ada, bob = match.add_bot("Ada"), match.add_bot("Bob")
    ada.play("A")
    bob.give_up()
    player.open(match.link)
    again = player.api.post(f"{match.path}/rematch", headers=match.owner, json={"open": True})
    match.path = f"/matches/{again.json()['id']}"
    match.add_bot("ADA")
    player.button("Watch the rematch").click()
    player.sees("#score", "ADA 1")  # this browser saw none of that race
    player.reload()
    player.sees("#detail", "kept for those who played before")
    expect(player.page.locator("#sit-down:visible, #join:visible")).to_have_count(0)
    player.page.clock.fast_forward(61_000)
    player.button("Take a seat").click()
    player.page.keyboard.type("Cy\n")
    player.sees("#headline", "2 of 2 here")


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
    bots[0].give_up()  # the others have walked away
    player.sees("#deadline [role=timer]", re.compile(r"^(4\d|50):\d\d$"))
    assert player.page.locator("#keypad").bounding_box() == keypad
    fits_every_screen(player, "#end", "#deadline button", "#keypad", "#guess", "#rivals")

    before = match.state()["ends_at"]
    with player.page.expect_response("**/games"):
        player.button("Still thinking").click()
    assert match.state()["ends_at"] > before


def test_the_end_says_why_it_came_and_ranks_nobody_who_never_started(player):
    match = Match(player.api, seats=3, idle_limit_seconds=1, **WALKOVER)
    ada, bob, _ = [match.add_bot(each) for each in ["Ada", "Bob", "Cy"]]
    player.open(match.link)
    player.sees("#detail", "This race is full")
    bob.play()
    # The limit starts to run with this last request, so nothing here has to be quick.
    ada.play("A")
    player.sees("#headline", f"{name('Ada')} wins")
    player.sees("#detail", f"1 second. {name('Bob')} was cut off. {name('Cy')} never started.")
    lines = player.page.locator("#players li")
    expect(lines).to_contain_text(["Solved in 1", "Cut off", "Never started"])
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
    expect(friend.page.locator("#start-round")).to_be_visible()
    friend.allow(401)
    key = {"Player-Key": friend.key()}
    new_key = friend.api.post("/me/key", headers=key).raise_for_status().json()["player_key"]
    friend.api.post(f"{match.path}/games", headers={"Player-Key": new_key}).raise_for_status()
    friend.sees("#room-refusal", "This device was signed out")
    friend.open(f"#player={new_key}&then={match.link[1:]}")
    friend.button("Yes, this is me").click()
    expect(friend.button("Guess")).to_be_visible()
    bob.play("AAAABBBB")
    start(host)
    agree(host, "Remove Bob")
    friend.sees("#players", "Removed")
    host.button("Remove Cy").click()
    host.sees("#confirm", "nobody will win")
    host.press("Escape")
    host.button("End").click()
    host.sees("#confirm", f"You and {name('Cy')} will be cut off, and nobody will win")
    host.button("End it").click()
    host.sees("#headline", "You stopped the race")
    friend.sees("#headline", "The host stopped the race")
    friend.sees("#detail", f"Nobody wins. You and {name('Ada')} were cut off.")
    expect(host.page.locator("#own-place")).to_have_text("You did not solve it.")


def test_the_seat_goes_along_to_another_device_and_both_keep_up(new_player):
    first, second = new_player(), new_player()
    match = Match(first.api, rounds=2, same_patterns=True, **UNSOLVABLE)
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
    second.page.locator("#link-device").click()
    second.sees("#title", "Round 1 of 2")
    assert second.page.url == first.page.url == f"{first.url}/{match.link}"
    assert (second.turns.count(), second.draft()) == (1, "C_______")
    second.sees("#players", "Bob")
    expect(second.button("End")).to_be_visible()
    second.guess("cccdddd")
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
    player.page.route("**/games", lose_response)
    player.button("Start").click()
    expect(player.button("Guess")).to_be_visible()
    player.page.unroute_all(behavior="wait")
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


def test_links_with_keys_open_a_seat_also_where_it_is_another_player_s(new_player):
    first, second = new_player(), new_player()
    second.allow(403)
    match = Match(first.api, players=["Ada", "Bob"], **UNSOLVABLE)
    first.open(match.link)
    first.sees("#headline", "0 of 2 started")
    first.sees("#detail", "for invited players")
    link = f"{match.host_link}&player=Ada&key={match.made['entrants'][0]['entrant_key']}"
    first.open(link)
    start(first)
    first.guess("aaaabbbb")
    first.open()
    first.page.locator("#resume button", has_text="Race").click()
    expect(first.turns).to_have_count(1)

    second.open(f"{link}&round=damaged&turns=1&rows=CD______&crossed=&won=Bob")
    assert second.page.url == f"{first.url}/{match.link}"
    second.reload()
    assert (second.turns.count(), second.draft()) == (1, "CD______")
    assert "&key=" in second.private_link()
    agree(second, "End")
    second.button("Rematch").click()
    second.sees("#headline", "0 of 2 started")
    start(second)
    first.button("Join the rematch").click()
    first.sees("#headline", "1 of 2 started")
    expect(first.button("Guess")).to_be_visible()
    assert first.page.evaluate("Object.keys(localStorage).filter(k => k.includes('race.'))") == []


def test_a_teacher_holds_the_start_for_30_and_ends_it_with_a_winner(new_player):
    teacher, pupil = new_player(viewport={"width": 1280, "height": 720}), new_player(**PHONE)
    pupil.resize("320x568")
    teacher.open("#race")
    teacher.page.get_by_label("only watch").check()
    teacher.page.get_by_label("Players").fill("31")
    teacher.page.get_by_text("Make your own board").click()
    teacher.page.get_by_label("Letters, up to").fill("1")
    teacher.press("Enter")
    teacher.sees("#headline", "0 of 31 here")
    teacher.has_in_sight(".qr-code", "#race-link", "#invitation button", "#start-race")
    teacher.button("Continue on another device").click()
    teacher.sees("#confirm", "Is this screen private?")
    teacher.press("Escape")
    match = Match.at(teacher.api, teacher.page.url)
    names = [f"Alexandra Richardson-Smith {number}" for number in range(29)]
    others = [match.add_bot(each) for each in names]
    pupil.open(teacher.page.url)
    pupil.page.keyboard.type("Ada\n")
    pupil.sees("#detail", "The host will start it")
    expect(pupil.page.locator("#start-round")).to_be_hidden()
    pupil.has_in_sight("#rule")

    teacher.reload()
    teacher.tab_to("Start the race", "Shift+Tab")
    teacher.press("Enter")
    expect(pupil.button("Guess")).to_be_visible()
    teacher.button("End").click()
    teacher.sees("#confirm", "and 29 others will be cut off")  # long names are not all listed
    teacher.press("Escape")
    for other in others[1:]:
        other.play("AAAA")
    slowest = max(standing["duration_seconds"] for standing in match.state()["standings"])
    pupil.page.wait_for_timeout(slowest * 1000)
    pupil.guess("aaaa")
    pupil.sees("#awaited", "You are 29th of 30 so far.")
    pupil.has_in_sight("#awaited")
    teacher.sees("#headline", "30 of 31 here, 29 finished")
    teacher.has_in_sight("#room-end", ".qr-code", "#players li:last-child", "#players")
    lines = teacher.page.locator("#players li")
    assert lines.last.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 20
    ends = teacher.page.locator("#players .split > :last-child")
    assert sorted(map(int, ends.all_inner_texts())) == list(range(29))
    assert ends.evaluate_all(f"ends => ends.every({IS_UNCUT})")
    teacher.passes_axe()

    teacher.button("End").click()
    teacher.sees("#confirm", "The best result so far wins")
    teacher.button("End it").click()
    teacher.sees("#detail", "You stopped the race")
    winner = match.state()["winners"][0]
    teacher.sees("#headline", f"{name(winner)} wins")
    teacher.has_in_sight("#players li:last-child")
    pupil.sees("#own-place", "You came 29th of 30.")
    pupil.has_in_sight("#own-place", "#rematch")
    pupil.passes_axe()

    teacher.button(f"Remove {winner}").click()
    teacher.sees("#confirm", "nobody will win")
    teacher.button("Remove").click()
    pupil.sees("#headline", "No winner")
    expect(lines.last).to_contain_text(f"{winner}Removed")
    teacher.button("Rematch").click()
    teacher.sees("#headline", "0 of 31 here")
    expect(teacher.button("Start the race")).to_be_visible()
