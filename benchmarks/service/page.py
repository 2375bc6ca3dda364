"""How soon the page's board is ready over a slow connection, beside release 2.0.0."""

from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.service.load import verdict
from benchmarks.service.stage import Stage
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.released import unpack_release
from tests.servers import Service

ROUNDS = 5
NETWORK = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
NOTE_WHEN_READY = """new MutationObserver(() => {
    if (document.getElementById("keypad")) window.readyAt ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
# What came from the browser's cache has a transfer size of 0.
TRANSFERS = """() => ["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
    .map(entry => entry.transferSize).filter(Boolean)"""


class Visit(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float


def released_service(stage: Stage) -> Service:
    database = stage.new_file()
    return Service(database, PYTHONPATH=unpack_release("2.0.0", database.parent))


def visit(tab: Page, url: str) -> Visit:
    tab.goto("about:blank")
    tab.goto(url)
    milliseconds = tab.wait_for_function("() => window.readyAt").json_value()
    tab.wait_for_load_state("networkidle")
    sizes = tab.evaluate(TRANSFERS)
    return Visit(milliseconds / 1000, len(sizes), sum(sizes) / 1000)


def first_and_repeat_visit(tab: Page, url: str) -> tuple[Visit, Visit]:
    """A guess is played between the two, so that the repeat visit is one of a known player."""
    tab.add_init_script(NOTE_WHEN_READY)
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)
    first = visit(tab, url)
    tab.keyboard.type("aabb\n")
    tab.locator("#turns li").wait_for()
    return first, visit(tab, url)


def page(stage: Stage) -> None:
    services = {"2.0.0": released_service(stage), "now": Service(stage.new_file())}
    urls = {name: stage.enter_context(service).url for name, service in services.items()}
    rounds: dict[str, list[tuple[Visit, Visit]]] = {name: [] for name in urls}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        for _ in range(ROUNDS):
            for name, url in urls.items():
                with browser.new_context() as profile:
                    rounds[name].append(first_and_repeat_visit(profile.new_page(), url))
    medians = {}
    for name, pairs in rounds.items():
        for kind, visits in zip(("first", "repeat"), zip(*pairs, strict=True), strict=True):
            middle = medians[name, kind] = Visit(*map(median, zip(*visits, strict=True)))
            print(
                f"  {name}, {kind} visit: ready in {middle.seconds:.2f} s, "
                f"{middle.requests} requests, {middle.kilobytes:.0f} kB"
            )
    ratio = medians["now", "first"].seconds / medians["2.0.0", "first"].seconds
    verdict("a first visit's time, over that of 2.0.0", ratio, most=0.6)
    verdict("requests of a repeat visit", medians["now", "repeat"].requests, most=5)
