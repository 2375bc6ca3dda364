"""Where the page, the docs and other front ends have to work."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAN_HOST

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""
FRONT_END = """async (api) => {
    const post = (url, body, key) => fetch(new URL(url, api), {
        method: "POST",
        headers: {"Content-Type": "application/json", "Idempotency-Key": key},
        body: JSON.stringify(body),
    });
    const created = await post("/games", {number_of_letters: 1, pattern_length: 2}, "game");
    const guesses = created.headers.get("Location") + "/guesses";
    const refusal = await (await post(guesses, {guess: "A"}, "one")).json();
    const result = await (await post(guesses, {guess: "AA"}, "two")).json();
    return [refusal.detail, result.status];
}"""


@pytest.fixture
def other_origin(tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_policy_stops_markup_inline_styles_and_other_origins(player, other_origin):
    player.open()
    assert player.errors == []
    player.page.evaluate(
        """(other) => {
            window.stopped = new Set();
            document.onsecuritypolicyviolation = (event) => stopped.add(event.effectiveDirective);
            document.body.setAttribute("style", "color: red");
            fetch(other).catch(() => {});
            try { document.body.innerHTML = "<b>"; } catch {}
        }""",
        other_origin,
    )
    player.page.wait_for_function("() => stopped.size === 3")
    stopped = player.page.evaluate("[...stopped].sort()")
    assert stopped == ["connect-src", "require-trusted-types-for", "style-src-attr"]
    player.errors.clear()


def test_plain_http_without_storage(player):
    player.page.add_init_script(NO_STORAGE)
    player.url = player.url.replace("127.0.0.1", LAN_HOST)
    player.start()
    assert player.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    player.guess("aabb", "abcd")
    player.button("Review").click()
    expect(player.page.locator("#fairness")).to_contain_text("Check for yourself")
    player.press("Escape")
    player.button("Share").click()
    player.button("Copy result").click()
    expect(player.button("Copied")).to_be_visible()
    player.press("Escape")
    player.choose("Statistics")
    player.sees("#figures", "1 Solved")


def test_under_a_path_prefix(player):
    def proxy(route):
        if "/fun/" not in route.request.url:
            return route.abort()
        route.continue_(url=route.request.url.replace("/fun/", "/"))

    player.page.route(f"{player.url}/**", proxy)
    player.open("fun/#daily=2026-01-01")
    player.guess("aabb")
    assert player.page.url == f"{player.url}/fun/#daily=2026-01-01"


def test_the_docs_render_with_the_network_cut(player):
    requests = []
    player.page.on("request", lambda request: requests.append(request.url))
    player.page.goto(f"{player.url}/docs")
    expect(player.page.get_by_text("Get a hint for any game")).to_be_visible()
    assert [url for url in requests if not url.startswith((player.url, "data:"))] == []


def test_another_origin_plays_and_reads_a_refusal(player, other_origin):
    player.allow(422)
    player.page.goto(other_origin)
    assert player.page.evaluate(FRONT_END, player.url) == [
        "The guess has 1 letter; the pattern has 2.",
        "solved",
    ]
