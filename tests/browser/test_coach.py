from playwright.sync_api import expect


def test_what_remains_and_a_hint(player):
    id = player.start()
    player.button("What remains?").click()
    player.sees("#advice", "1,296 patterns fit")
    player.guess("ffff")
    expect(player.page.locator("#advice")).to_be_empty()

    player.page.get_by_label("Always").check()
    player.reload()
    player.sees("#advice", "625 patterns fit")
    player.guess("eeee")
    player.sees("#advice", "256 patterns fit")

    player.button("Hint").click()
    player.sees("#advice", "Try")
    assert player.draft() == player.api.get(f"/games/{id}/hint").json()["guess"]


def test_the_review_charts_grades_and_marks_a_contradiction(player):
    id = player.start(played=["FFFF", "FEEE", "ABCD"])
    turns = player.api.get(f"/games/{id}/review").json()["turns"]
    rows = player.page.locator("#grades li")
    expect(rows).to_contain_text([f"Coach{turn['coach_guess']}" for turn in turns])
    expect(rows.first).to_contain_text(f"Costly{turns[0]['turns_lost']:.2f} turns lost")
    expect(rows.locator("mark")).to_have_text(["Contradicts turn 1"])
    expect(rows.nth(1).locator("mark")).to_be_visible()
    expect(player.page.locator("#chart text:not(.axis)")).to_have_text(["1,296", "625", "256", "1"])


def test_a_busy_coach_and_then_one_that_knows_only_a_bound(player):
    player.allow(503)
    busy = {"detail": "The coach is busy.", "code": "unavailable"}
    bound = {"count": None, "bits": 100.0, "exact": False}
    turn = {"turn": 1, "guess": "ABCD", "consistent": True}
    turn |= {"remaining_before": bound, "remaining_after": bound}
    turn |= dict.fromkeys(["coach_guess", "turns_lost", "expected_bits", "coach_expected_bits"])
    player.page.route("**/review", lambda route: route.fulfill(json={"turns": [turn]}))
    player.page.route(
        "**/review",
        lambda route: route.fulfill(status=503, json=busy, headers={"Retry-After": "60"}),
        times=1,
    )
    player.start(played=["ABCD"])
    player.sees("#review-note", busy["detail"])
    player.button("Ask again").click()
    expect(player.page.locator("#grades")).to_have_text(
        "Turn 1ABCDUngradedat most 1.3 × 10³⁰ left"  # noqa: RUF001
    )


def test_a_pattern_that_changed_fails_the_check(player):
    def cheat(route):
        route.fulfill(json=route.fetch().json() | {"pattern": "FFFF"})

    player.start()
    player.page.route("**/resign", cheat)
    player.give_up()
    player.sees("#fairness", "does not match")
