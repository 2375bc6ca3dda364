"""After the end: the review, and the check that the pattern never changed."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.player import PHONE


def fairness(player):
    player.button("Review").click()
    player.sees("#grades", "1")
    player.page.get_by_text("Was the game fair?").click()
    return player.page.locator("#fairness")


def test_the_review_opens_in_sight_with_reasons_and_keeps_numbers_for_those_who_ask(new_player):
    player = new_player(**PHONE)
    id = player.start(played=["FFFF", "FEEE", "ABCD"], max_guesses=4)
    review = player.api.get(f"/games/{id}/review").json()
    turns = review["turns"]
    expect(fairness(player)).to_contain_text("Not checked")  # it was first seen after its end
    player.press("Escape")
    player.button("Review").click()
    player.sees("#review-note", f"Turn {review['costliest_turn']} is the one to learn from")
    player.has_in_sight("#review-note", "#grades li >> nth=0")
    rows = player.page.locator("#grades li")
    expect(rows.locator("> p")).to_have_text([turn["reason"] for turn in turns])
    expect(rows.locator(".badge")).to_have_text([turn["grade"].title() for turn in turns])
    expect(rows.locator(".left")).to_have_text(["625 left", "256 left", "Solved"])
    expect(rows.first).to_contain_text(f"The coach would try{turns[0]['coach_guess']}")

    player.page.get_by_text("The numbers").click()
    player.sees("#numbers", f"Turn 1: {turns[0]['turns_lost']:.2f} turns lost")
    player.button("What the replies told you").click()
    expect(player.page.locator("#step")).to_be_visible()
    expect(player.page.locator("#reasoning .line")).to_have_count(3)


def test_a_busy_coach_and_then_a_review_that_blames_no_good_turn(player):
    player.allow(503)
    busy = {"detail": "The coach is busy.", "code": "unavailable"}
    bound = {"count": None, "bits": 100.0, "estimated_bits": 90.0, "exact": False}

    def all_good(route):
        review = route.fetch().json() | {"costliest_turn": 1}
        first, second, third = review["turns"]
        first |= {"grade": "good", "remaining_after": bound, "chance_lost": 0.03}
        second |= {"grade": "best", "remaining_after": bound | {"estimated_bits": 0.0}}
        third |= {"grade": "best"}
        route.fulfill(json=review)

    player.page.route("**/review", all_good)
    player.page.route(
        "**/review",
        lambda route: route.fulfill(status=503, json=busy, headers={"Retry-After": "60"}),
        times=1,
    )
    player.start(played=["AAAA", "BBBB", "ABCD"])
    player.button("Review").click()
    player.sees("#review-note", busy["detail"])
    player.button("Ask again").click()
    player.sees("#review-note", "Every guess was a good one")
    expect(player.page.locator(".instead")).to_have_count(0)
    player.sees("#grades", "about 1.2 × 10²⁷ left")  # noqa: RUF001
    player.sees("#grades", "probably few left")
    expect(player.page.locator("#numbers")).to_contain_text("3 percentage points")


def test_a_pattern_or_a_reply_that_changed_fails_the_check(player, database_file):
    id = player.start()
    player.guess("aabb")
    with closing(sqlite3.connect(database_file, timeout=60)) as database, database:
        database.execute("UPDATE games SET pattern = 'FFFF' WHERE id = ?", [id])
    player.reload()
    player.give_up()
    player.sees("#secret", "FFFF")
    player.reload()
    player.sees("#warning", "Check failed: the pattern does not match the commitment")
    player.has_in_sight("#warning")

    def cheat(route):
        route.fulfill(json=route.fetch().json() | {"correct_letters": 3})

    player.start()
    player.page.route("**/guesses", cheat, times=1)
    player.guess("aaaa", "abcd")
    player.sees("#warning", "does not match the reply to turn 1")

    player.start()
    player.guess("abcd")
    expect(fairness(player)).to_contain_text("Checked")
