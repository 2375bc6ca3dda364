from playwright.sync_api import expect

from tests.browser.player import CLIPBOARD, MARKUP, lose_reply
from tests.browser.rivals import Match


def test_a_race_between_two_browsers_and_a_rematch(new_player):
    owner, friend = new_player(**CLIPBOARD), new_player()
    owner.open()
    owner.button("Race").click()
    owner.page.get_by_label("Letters, up to").fill("2")
    owner.page.get_by_label("Length").fill("1")
    owner.page.get_by_label("Your name, or blank").fill("Ada")
    owner.button("Make the link").click()
    owner.sees("#race-heading", "Waiting for your friend")
    owner.sees("#deadline", "in 1 h")
    link = owner.copied("Copy link")
    assert link == owner.page.url

    friend.open(link)
    friend.page.keyboard.type(f"{MARKUP}\n")
    owner.sees("#race-heading", "Everyone is here")
    friend.tab_to("Start")
    friend.press("Enter")
    owner.button("Start").click()
    expect(friend.button("Guess")).to_be_visible()
    expect(friend.button("Hint")).to_be_hidden()
    friend.guess("a")
    expect(owner.page.locator("#rivals .keys")).to_have_count(1)
    pattern = "A" if friend.page.locator("#verdict").is_visible() else "B"
    if pattern == "B":
        friend.guess("b")
    friend.sees("#outlook", "Waiting for the others")
    owner.sees("#rivals", "solved in")
    owner.button("Give up").click()
    owner.page.locator("#agree").click()

    owner.sees("#race-heading", f"{MARKUP}\u2069 wins")
    friend.sees("#race-heading", "You win")
    for player in [owner, friend]:
        expect(player.page.locator(".small-board .revealed .pegs")).to_have_text([pattern] * 2)
    friend.sees("#fairness", "Checked")
    friend.sees("#grades", "Turn 1")
    friend.tab_to("Rematch")
    friend.press("Enter")
    owner.button("Join the rematch").click()
    for player in [owner, friend]:
        expect(player.button("Start")).to_be_visible()
    assert owner.page.url == friend.page.url != link


def test_a_round_is_taken_only_when_it_is_started_and_a_reload_resumes_it(player):
    taken = []
    player.page.on("request", lambda request: request.url.endswith("/games") and taken.append(1))
    match = Match(player.api, rounds=2, pattern_length=8)
    match.join_in(player, "Ada")
    player.reload()
    expect(player.button("Start round 1")).to_be_visible()
    assert taken == []
    player.button("Start round 1").click()
    player.sees("#title", "round 1 of 2")
    player.guess("aaaabbbb")
    player.press("c")
    player.reload()
    assert (player.turns.count(), player.draft()) == (1, "C_______")
    player.give_up()
    player.sees("#progress", "Hidden until the race ends")
    player.open()
    player.page.locator("#resume button", has_text="Race").click()
    expect(player.button("Start round 2")).to_be_visible()
    assert taken == [1]
    player.button("Start round 2").click()
    player.sees("#title", "round 2 of 2")


def test_a_dropped_network_loses_neither_the_seat_nor_the_rival_s_pegs(player):
    player.allow("ERR_FAILED")
    match = Match(player.api, pattern_length=8)
    rival = match.add_bot("Bob")
    player.open(match.link)
    player.page.route("**/entrants", lose_reply)
    player.page.keyboard.type("Ada\n")
    player.sees("#race-refusal", "did not answer")
    player.page.unroute_all(behavior="wait")
    player.reload()
    player.button("Join the race").click()
    player.button("Start").click()
    player.sees("#rivals", "no guess yet")

    player.page.route("**/matches/**", lambda route: route.abort())
    player.reconnect()
    player.sees("#rivals", "Reconnecting")
    rival.play("AAAABBBB", "CCCCDDDD")
    player.page.unroute_all(behavior="wait")
    player.reconnect()
    expect(player.page.locator("#rivals .keys")).to_have_count(2)
    player.sees("#announcer", "Bob, turn 2")


def test_the_owner_ends_a_race_that_the_friend_has_left(player):
    player.open()
    player.button("Race").click()
    player.page.get_by_label("Your name, or blank").fill("Ada")
    player.press("Enter")
    player.button("Start").click()
    expect(player.button("Guess")).to_be_visible()
    player.button("End the race").click()
    player.button("End it").click()
    player.sees("#race-heading", "nobody solved it")
    player.sees(".small-board", "Unsolved when the race ended")


def test_a_deleted_race_says_so_and_is_not_offered_again(player):
    player.allow(404)
    match = Match(player.api)
    match.join_in(player, "Ada")
    player.button("Start").click()
    expect(player.button("Guess")).to_be_visible()
    player.api.delete(match.path, headers=match.owner).raise_for_status()
    player.sees("#race-heading", "was deleted")
    expect(player.button("Guess")).to_be_hidden()
    player.open()
    expect(player.page.locator("#resume")).to_be_hidden()


def test_a_race_ends_at_its_deadline(player):
    player.open(Match(player.api, time_limit_seconds=2).link)
    player.sees("#race-heading", "The race is over")


def test_a_name_that_is_taken_is_refused(player):
    player.allow(409)
    match = Match(player.api)
    match.add_bot("Ada")
    player.open(match.link)
    player.page.keyboard.type("ada\n")
    expect(player.page.locator("#race-refusal")).not_to_be_empty()
    player.page.locator("#racer").fill("Bob")
    player.press("Enter")
    player.sees("#race-standings .mine", "Bob")


def test_a_projector_shows_30_bots_live_on_one_screen(new_player):
    player = new_player(viewport={"width": 1280, "height": 720})
    match = Match(player.api, seats=30, rounds=3, number_of_letters=1)  # so that AAAA wins
    bots = [match.add_bot(f"Bot number {number}") for number in range(30)]
    player.open(match.link)
    player.sees("#race-heading", "Live standings")
    bots[17].play("AAAA")
    rows = player.page.locator("#race-standings tbody tr")
    expect(rows.first).to_contain_text("Bot number 17")
    expect(rows).to_have_count(30)
    for row in [rows.nth(14), rows.last]:
        expect(row).to_be_in_viewport(ratio=1)
    match.end()
    player.sees("#race-heading", "Bot number 17\u2069 wins")
    player.button("Show the boards").click()
    player.sees(".small-board", "Round 1: Solved in 1 guess")
