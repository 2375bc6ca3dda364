"""Prometheus metrics: requests by route, games, queues and batches."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fastapi import Request, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from mastermind.domain.game import Status
from mastermind.service.bootstrap import Service
from mastermind.storage.activity import Activity
from mastermind.web.responses.successes import NEVER_CACHED

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
BATCH_BUCKETS = (1, 2, 4, 8, 16, 32, 64, 128, 256)
SAMPLE_SECONDS = 0.25  # between looks at the queues


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        # With several workers, each keeps its counts in files in this folder, and the worker that
        # answers /metrics adds them up.
        self.shared_folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
        own = None if self.shared_folder else self.registry
        if self.shared_folder:
            MultiProcessCollector(self.registry)  # type: ignore[no-untyped-call]
        self.requests = Counter(
            "mastermind_requests", "Requests answered.", ["method", "route", "status"], registry=own
        )
        self.latency = Histogram(
            "mastermind_request_duration_seconds",
            "Time from a request's arrival to its response.",
            ["method", "route"],
            buckets=LATENCY_BUCKETS,
            registry=own,
        )
        self.games_started = Counter("mastermind_games_started", "Games started.", registry=own)
        self.games_ended = Counter(
            "mastermind_games_ended", "Games ended.", ["status"], registry=own
        )
        for status in (Status.SOLVED, Status.LOST, Status.RESIGNED):
            self.games_ended.labels(status.value)  # start at 0, so that rate() sees the first game
        self.batch_size = Histogram(
            "mastermind_write_batch_size",
            "Requests that shared one commit.",
            buckets=BATCH_BUCKETS,
            registry=own,
        )
        self.write_queue = Gauge(
            "mastermind_write_queue_length",
            "Requests that wait to be written.",
            multiprocess_mode="livesum",
            registry=own,
        )
        self.coach_queue = Gauge(
            "mastermind_coach_queue_length",
            "Questions that wait for the coach.",
            multiprocess_mode="livesum",
            registry=own,
        )

    def observe(self, method: str, route: str, status: int, seconds: float | None) -> None:
        self.requests.labels(method, route, status).inc()
        if seconds is not None:  # a stream has no latency
            self.latency.labels(method, route).observe(seconds)

    def count_commit(self, activity: Activity) -> None:
        self.batch_size.observe(activity.requests)
        if activity.games_started:
            self.games_started.inc(activity.games_started)
        for status, games in activity.games_ended.items():
            self.games_ended.labels(status.value).inc(games)

    @contextmanager
    def watching(self, service: Service) -> Iterator[None]:
        service.store.writer.on_commit = self.count_commit
        sampling = asyncio.create_task(self.sample_queues(service))
        try:
            yield
        finally:
            sampling.cancel()

    async def sample_queues(self, service: Service) -> None:
        """Each worker samples its queues on a timer, since only one of them answers /metrics."""
        while True:
            self.write_queue.set(service.store.writer.waiting)
            self.coach_queue.set(service.coach.waiting)
            await asyncio.sleep(SAMPLE_SECONDS)

    async def respond(self, request: Request) -> Response:
        if self.shared_folder and os.name == "posix":
            forget_dead_workers(self.shared_folder)
        return Response(generate_latest(self.registry), 200, NEVER_CACHED, CONTENT_TYPE_LATEST)


def forget_dead_workers(folder: str) -> None:
    """Drop the queue lengths of workers that have died, or they would be counted for ever."""
    for file in Path(folder).glob("gauge_livesum_*.db"):
        pid = int(file.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)  # this sends nothing, and fails if there is no such process
        except OSError:
            with suppress(FileNotFoundError):  # another worker was quicker
                mark_process_dead(pid, folder)  # type: ignore[no-untyped-call]
