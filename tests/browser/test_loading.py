"""How the page's files reach the browser, and what it shows when they do not."""

import re

from playwright.sync_api import expect

DOWNLOADED = """() => performance.getEntriesByType("resource")
    .filter(entry => entry.transferSize).map(entry => entry.name)"""
PRELOADED = "links => links.map(link => link.href)"


def test_a_first_visit_asks_for_its_files_at_once_and_a_repeat_visit_for_none(player):
    player.open()
    preloaded = player.page.locator("[rel=modulepreload]").evaluate_all(PRELOADED)
    assert any(url.endswith("/helpers/colours.js") for url in preloaded)  # four imports deep
    assert not any(url.endswith("/review.js") for url in preloaded)
    assert any("/static/" in url for url in player.page.evaluate(DOWNLOADED))
    player.guess("aabb")
    player.button("Game options").click()
    player.sees("#options", "Give up")  # so the deferred files have arrived too

    player.open()
    player.sees("#resume", "1 guess played")
    downloaded = player.page.evaluate(DOWNLOADED)
    assert [url for url in downloaded if "/static/" in url] == []
    assert len([player.url, *downloaded]) <= 5


def test_files_that_are_refused_or_lost_get_a_message_and_the_link_survives(player):
    player.allow(429, "ERR_FAILED")
    page = player.page
    for files, fail in [
        ("**/static/**", lambda route: route.fulfill(status=429)),
        ("**/helpers/time.js", lambda route: route.abort()),
        ("**/styles/page.css", lambda route: route.abort()),
    ]:
        page.goto("about:blank")
        page.route(files, fail)
        page.goto(f"{player.url}/#solver")
        player.sees("#unloaded", "did not load")
        page.unroute(files)
    player.button("Try again").click()
    player.sees("#title", "Solver")


def test_a_view_loads_when_it_opens_and_says_so_if_it_cannot(player):
    player.allow(404, "ERR_FAILED", "ERR_INTERNET_DISCONNECTED")
    page, views = player.page, set()
    page.on("request", lambda got: views.update(re.findall(r"/views/(\w+)/", got.url)))
    player.open()
    assert views == {"game"}
    page.route("**/views/solver/view.js", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Solver").click()
    player.sees("#trouble", "did not load")
    player.button("Try again").click()
    expect(page).to_have_title(re.compile("^Solver"))
    assert views == {"game", "solver"}

    # After an upgrade of the service, the files of the tab's own release are gone.
    page.route("**/views/race/view.html", lambda route: route.fulfill(status=404), times=1)
    with page.expect_event("load"):
        page.get_by_role("link", name="Race").click()
    expect(page).to_have_title(re.compile("^Race"))

    page.context.set_offline(True)
    page.get_by_role("link", name="Puzzles").click()
    player.button("Try again").click()
    page.get_by_role("link", name="Race").click()
    expect(page).to_have_title(re.compile("^Race"))
    page.get_by_role("link", name="Puzzles").click()
    player.sees("#trouble", "did not load")
    page.context.set_offline(False)
    expect(page).to_have_title(re.compile("^Puzzle"))
