"""`mastermind stats`: say how many of each thing are stored, and the database's size."""

import json
from argparse import Namespace

from mastermind.cli.stored import open_database
from mastermind.storage.upkeep.counts import count_stored


def run(flags: Namespace) -> None:
    with open_database(flags) as database:
        counts, size = count_stored(database)
    if flags.json:
        print(json.dumps(counts | {"size_bytes": size}))
        return
    for name, count in counts.items():
        print(f"{name:<12}{count:>12,}")
    print(f"{'size':<12}{size / 1e6:>12,.1f} MB")
