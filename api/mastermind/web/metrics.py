"""Prometheus counters and latencies by route."""

import os

from fastapi import Request, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        own: CollectorRegistry | None = self.registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            # Each worker counts in a file there, and whichever is asked adds them all up.
            MultiProcessCollector(self.registry)  # type: ignore[no-untyped-call]
            own = None
        self.requests = Counter(
            "mastermind_requests", "Requests answered.", ["method", "route", "status"], registry=own
        )
        self.latency = Histogram(
            "mastermind_request_duration_seconds",
            "Time from a request's arrival to its reply.",
            ["method", "route"],
            buckets=BUCKETS,
            registry=own,
        )

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self.requests.labels(method, route, status).inc()
        self.latency.labels(method, route).observe(seconds)

    async def reply(self, request: Request) -> Response:
        return Response(generate_latest(self.registry), media_type=CONTENT_TYPE_LATEST)
