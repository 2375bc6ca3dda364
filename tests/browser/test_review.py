"""After the end: the review, and the check that the pattern never changed."""

import sqlite3
from contextlib import closing
from itertools import pairwise

from playwright.sync_api import expect


def test_the_review_names_the_costliest_turn_grades_and_explains(player):
    id = player.start(played=["FFFF", "FEEE", "ABCD"])
    review = player.api.get(f"/games/{id}/review").json()
    turns = review["turns"]
    player.sees("#review-note", f"Turn {review['costliest_turn']} was your costliest")
    rows = player.page.locator("#grades li")
    expect(rows).to_contain_text([f"Coach{turn['coach_guess']}" for turn in turns])
    expect(rows.locator(".grade")).to_have_text([turn["grade"].title() for turn in turns])
    expect(rows.first).to_contain_text(f"Costly {turns[0]['turns_lost']:.2f} turns lost")
    expect(rows.nth(1).locator("div").first).to_have_text("Turn 2FEEEContradicts turn 1")
    expect(player.page.locator("#chart b")).to_have_text(["1,296", "625", "256", "1"])
    player.sees("#about-turns-lost", "the extra turns that a guess needs")
    player.sees("#review", "contradicts an earlier turn's reply cannot win")


def test_a_long_review_hides_no_turn_and_its_labels_do_not_collide(player):
    played = [letter * 5 for letter in "ABCDEFGH"] + ["AABBC", "BBAAC", "ABABC", "ABCDE"]
    player.start("ABCDE", played, number_of_letters=8, max_guesses=12)
    expect(player.page.locator("#grades li")).to_have_count(12)
    assert player.page.evaluate("grades.scrollHeight === grades.clientHeight")
    boxes = [label.bounding_box() for label in player.page.locator("#chart b").all()]
    assert len(boxes) == 13
    assert all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(boxes))


def test_a_busy_coach_and_then_one_that_has_only_bounds_and_estimates(player):
    player.allow(503)
    busy = {"detail": "The coach is busy.", "code": "unavailable"}
    bound = {"count": None, "bits": 100.0, "estimated_bits": 100.0, "exact": False}

    def with_little_known(route):
        review = route.fetch().json()
        first, second = review["turns"]
        first |= {"remaining_after": bound | {"estimated_bits": 90.0}, "turns_lost": None}
        first |= {"estimated": True, "grade": "fair", "expected_bits": 2, "coach_expected_bits": 3}
        second |= {"remaining_after": bound, "grade": None, "turns_lost": None}
        route.fulfill(json=review)

    player.page.route("**/review", with_little_known)
    player.page.route(
        "**/review",
        lambda route: route.fulfill(status=503, json=busy, headers={"Retry-After": "60"}),
        times=1,
    )
    player.start(played=["AAAA", "ABCD"])
    player.sees("#review-note", busy["detail"])
    player.button("Ask again").click()
    expect(player.page.locator("#grades p")).to_contain_text(
        [
            "Fair (estimate) an estimated 2.0 bits to the coach's 3.0",
            "Not graded the coach could not",
        ]
    )
    expect(player.page.locator("#chart .inexact")).to_have_text(
        ["an estimated 1.2 × 10²⁷", "at most 1.3 × 10³⁰"]  # noqa: RUF001
    )
    player.sees("#about-bits", "Each bit halves")


def test_a_pattern_that_changed_fails_the_check(player):
    def cheat(route):
        route.fulfill(json=route.fetch().json() | {"pattern": "FFFF"})

    player.start()
    player.page.route("**/resign", cheat)
    player.give_up()
    player.sees("#fairness", "does not match")


def test_a_pattern_that_was_changed_in_the_database_fails_the_check_after_a_reload(
    player, database_file
):
    id = player.start()
    with closing(sqlite3.connect(database_file, timeout=60)) as database, database:
        database.execute("UPDATE games SET pattern = 'FFFF' WHERE id = ?", [id])
    player.reload()
    player.give_up()
    player.sees("#secret", "FFFF")
    player.reload()
    player.sees("#warning", "Check failed: the pattern does not match the commitment")
    expect(player.page.locator("#warning")).to_be_in_viewport(ratio=1)


def test_a_reply_that_was_wrong_fails_the_check(player):
    def cheat(route):
        route.fulfill(json=route.fetch().json() | {"correct_letters": 3})

    player.start()
    player.page.route("**/guesses", cheat, times=1)
    player.guess("aaaa", "abcd")
    player.sees("#warning", "does not match the reply to turn 1")


def test_a_game_that_was_first_seen_after_its_end_cannot_be_checked(player):
    player.start(played=["ABCD"])
    player.reload()
    player.sees("#fairness", "Not checked")
