from playwright.sync_api import expect


def test_what_remains_and_a_hint(player):
    id = player.start()
    player.button("What remains?").click()
    player.sees("#advice", "1,296 patterns fit")
    player.guess("ffff")
    expect(player.page.locator("#advice")).to_be_empty()

    player.button("What remains?").click()
    player.page.get_by_label("Always").check()
    player.reload()
    player.sees("#advice", "625 patterns fit")
    player.guess("eeee")
    player.sees("#advice", "256 patterns fit")

    player.button("Hint").click()
    player.sees("#advice", "Try")
    assert player.draft() == player.api.get(f"/games/{id}/hint").json()["guess"]


def test_the_patterns_that_remain_are_listed_and_one_can_be_chosen(player):
    id = player.start(played=["AABB", "CCDD"])
    patterns = player.api.get(f"/games/{id}/remaining?list=100").json()["patterns"]
    player.button("What remains?").click()
    player.button("List them").click()
    player.sees("#patterns-title", f"The {len(patterns)} that fit")
    expect(player.page.locator("#pattern-list button")).to_have_text(patterns)
    player.press("Tab", "Tab", "Enter")
    assert player.draft() == patterns[1]
    player.press("Enter")
    expect(player.turns).to_have_count(3)


def test_a_slow_hint_leaves_what_is_being_typed(player):
    id = player.start()
    held = player.hold("**/hint?*")
    player.button("Hint").click()
    route = held()
    player.press(*"fe")
    route.continue_()
    player.sees("#advice", "Try")
    assert player.draft() == "FE__"
    player.button("Use it").click()
    assert player.draft() == player.api.get(f"/games/{id}/hint").json()["guess"]


def test_a_hint_that_cannot_win_says_why_it_is_best(player):
    id = player.start("FACE", ["AABB", "CCDB", "DEAF"])
    assert not player.api.get(f"/games/{id}/hint").json()["can_win"]
    player.button("Hint").click()
    player.sees("#advice", "It cannot itself win, but its reply tells the patterns apart best.")


def test_asking_the_coach_catches_up_with_a_game_that_has_moved_on(player):
    player.allow(409)
    id = player.start()
    player.play_elsewhere(id, "FFFF")
    player.button("What remains?").click()
    player.sees("#advice", "625 patterns fit")
    assert player.turns.count() == 1
    player.play_elsewhere(id, "ABCD")
    player.button("Hint").click()
    player.sees("#verdict", "Solved in 2 guesses")
