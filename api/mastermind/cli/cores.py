"""How many processes are worth running at once."""

import os

import psutil


def usable_cores() -> int:
    process = psutil.Process()
    allowed = process.cpu_affinity() if hasattr(process, "cpu_affinity") else None  # not on macOS
    return len(allowed) if allowed else os.cpu_count() or 1
