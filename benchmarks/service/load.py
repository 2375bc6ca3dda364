"""Rounds of wrk against real server processes on loopback."""

import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tqdm import tqdm

SCRIPT = Path(__file__).with_name("load.lua")
GUESS = '{"guess": "AABB"}'  # never the pattern, so that no game ends


class Round(NamedTuple):
    rate: float  # responses a second
    median_ms: float
    p99_ms: float
    responses: int


@dataclass
class Load:
    url: str
    paths: list[str]
    method: str = "POST"
    body: str = GUESS
    connections: int = 64
    keyed: bool = False
    header: str = "Accept: */*"
    script: Path = SCRIPT
    stored: Callable[[], int] | None = None  # how many rows its requests have added so far

    def run(self, seconds: int) -> Round:
        before = self.settled()
        with tempfile.NamedTemporaryFile("w") as paths:
            paths.write("\n".join(self.paths))
            paths.flush()
            options = ["-t1", f"-c{self.connections}", f"-d{seconds}s", "--timeout=60s"]
            key = uuid.uuid4().hex if self.keyed else ""
            arguments = [self.method, self.body, paths.name, key]
            command = [
                "wrk",
                *options,
                "-H",
                self.header,
                "-s",
                self.script,
                self.url,
                "--",
                *arguments,
            ]
            output = subprocess.check_output(command, text=True)
        responses, microseconds, p50, p99, failures = map(int, output.split("RESULT")[1].split())
        if failures or not responses:
            raise SystemExit(f"The run failed: {failures} responses were not 2xx.\n{output}")
        if self.stored:
            added = self.settled() - before
            if not responses <= added <= responses + self.connections:
                raise SystemExit(f"The run failed: {responses} acknowledged, but {added} stored.")
        return Round(responses / microseconds * 1e6, p50 / 1000, p99 / 1000, responses)

    def settled(self) -> int:
        """The rows stored, once the requests in flight have landed."""
        last = None
        while self.stored and (count := self.stored()) != last:
            last = count
            time.sleep(0.3)
        return last or 0


def middle(rounds: list[Round]) -> Round:
    return Round(*map(median, zip(*rounds, strict=True)))


def ratio(figure: str, these: list[Round], those: list[Round]) -> float:
    """Round by round, then the median: a shared machine's speed drifts within a run."""
    pairs = zip(these, those, strict=True)
    return median(getattr(this, figure) / getattr(that, figure) for this, that in pairs)


def compare(loads: dict[str, Load], rounds: int = 9, seconds: int = 2) -> dict[str, list[Round]]:
    """Interleaved rounds, after one that warms up."""
    measured: dict[str, list[Round]] = {name: [] for name in loads}
    for load in loads.values():
        load.run(1)
    for name in tqdm(list(loads) * rounds, leave=False, disable=None):
        measured[name].append(loads[name].run(seconds))
    for name, kept in measured.items():
        usual, rates = middle(kept), [one.rate for one in kept]
        print(
            f"  {name:<34}{usual.rate:>8,.0f}/s ({min(rates):,.0f} to {max(rates):,.0f})"
            f"   median {usual.median_ms:.2f} ms   p99 {usual.p99_ms:.2f} ms"
        )
    return measured


def verdict(what: str, figure: float, least: float = 0, most: float | None = None) -> None:
    met = figure >= least and (most is None or figure <= most)
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"  {'met   ' if met else 'MISSED'} {what}: {figure:.2f} (target: {target})")
