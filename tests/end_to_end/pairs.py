"""Sending calls at the same moment to two processes that share a database."""

from collections import Counter
from functools import partial
from itertools import cycle

from tests.calls import at_once


def race(pair, calls):
    """Each call takes a client, and they get the two of the pair in turn."""
    return at_once(partial(call, api) for call, api in zip(calls, cycle(pair)))


def statuses(responses):
    return Counter(response.status_code for response in responses)
