"""Every call of the API in one table, each as a share of the floor. It is printed as Markdown."""

import os
from statistics import median
from typing import Any

from benchmarks.service.call_loads import LOADS, CallLoad
from benchmarks.service.client import CONNECTIONS, Client, post
from benchmarks.service.load import GUESS, verdict
from benchmarks.service.stage import Ours, Stage
from mastermind.service.coach_pool.queue import QUEUE_LIMIT

ROUNDS, ROUND_SECONDS = 3, 0.5
FLOOR_REQUESTS = [post("/games/any/guesses", GUESS)] * 1500
LEAST_SHARES = {
    "POST /games/{id}/guesses": 1.1,
    "POST /games": 0.95,
    "GET /games/{id}": 0.7,
    "POST /challenges/{id}/games": 0.4,
    "POST /challenges": 0.25,
    "POST /matches": 0.25,
    "POST /matches/{id}/entrants": 0.25,
}


def measure(
    api: Client, floor: Client, load: CallLoad, operation: dict[str, Any]
) -> tuple[float, float]:
    """Return a call's rate and its share of the floor, which is timed next to each round."""
    status = int(next(iter(operation["responses"])))
    # With more connections than its queue holds, the coach would refuse some of the requests.
    connections = min(QUEUE_LIMIT, CONNECTIONS) if "coach" in operation["tags"] else CONNECTIONS
    warm_up_rate = api.rate(load(api, 2 * connections), status, connections)
    size = max(2 * connections, int(warm_up_rate * ROUND_SECONDS))
    rates, shares = [], []
    for _ in range(ROUNDS):
        rates.append(api.rate(load(api, size), status, connections))
        shares.append(rates[-1] / floor.rate(FLOOR_REQUESTS, 201))
    return median(rates), median(shares)


def calls(stage: Stage) -> None:
    """`CALLS=/matches` times only the calls whose names have that text."""
    service = Ours(stage).service
    api = Client(service.api.base_url.port)
    floor = Client(int(stage.storing_nothing("floor").url.rpartition(":")[2]))
    operations = {
        f"{method.upper()} {path}": operation
        for path, methods in service.api.get("/openapi.json").json()["paths"].items()
        for method, operation in methods.items()
    }
    print(f"  the floor: {floor.rate(FLOOR_REQUESTS * 3, 201):,.0f} responses a second\n")
    print("| call | responses a second | of the floor |\n| --- | --- | --- |")
    shares = {}
    for call, operation in operations.items():
        if call in LOADS and os.environ.get("CALLS", "") in call:
            rate, shares[call] = measure(api, floor, LOADS[call], operation)
            print(f"| `{call}` | {rate:,.0f} | {shares[call]:.0%} |", flush=True)
    print()
    for call, least in LEAST_SHARES.items():
        if call in shares:
            verdict(f"{call}, of the floor", shares[call], least=least)
    if untimed := operations.keys() - LOADS.keys():
        raise SystemExit(f"Add a load to call_loads.py for {', '.join(sorted(untimed))}.")
