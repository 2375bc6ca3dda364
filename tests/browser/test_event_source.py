"""The docs' example of following a match, in a real browser behind the example nginx site."""

import re

from mastermind.service import feed
from tests.nginx import SITE, nginx
from tests.races import Race
from tests.servers import ROOT, free_port, serving

LIVE_UPDATES = (ROOT / "docs/matches.md").read_text("utf-8").partition("## Live updates")[2]
EXAMPLE = re.search(r"```js\n(.*?)```", LIVE_UPDATES, re.DOTALL)[1]
AROUND_THE_EXAMPLE = """(id) => {
    const show = (standings) => { window.players = standings.map((row) => row.player).join(); };
    new EventSource(`/matches/${id}/events`).addEventListener("heartbeat", ({ target }) => {
        window.sawHeartbeat = true;
        target.close();
    });
    EXAMPLE
}"""


def test_the_example_sees_heartbeats_and_outlasts_a_restart(chromium, tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.1)
    database, port = tmp_path / "games.db", free_port()
    at_the_root = SITE.replace("/mm/", "/")
    with nginx(at_the_root, tmp_path, port) as public_port, chromium.new_context() as context:
        page = context.new_page()
        page.clock.install()
        with serving(database, port) as api:
            race = Race(api)
            race.join("Zoë")
            page.goto(f"http://127.0.0.1:{public_port}/health")
            page.evaluate(AROUND_THE_EXAMPLE.replace("EXAMPLE", EXAMPLE), race.id)
            page.wait_for_function("window.players === 'Zoë' && window.sawHeartbeat")
        with page.expect_response(lambda reply: reply.status == 503):
            page.clock.run_for(3000)
        with serving(database, port) as race.api:
            race.join("Kai")
            page.clock.run_for(3000)
            page.wait_for_function("window.players.includes('Kai')")
