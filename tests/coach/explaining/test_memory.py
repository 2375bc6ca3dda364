"""Explanations free their memory at once, without waiting for the garbage collector."""

import gc

from mastermind import make_puzzle
from mastermind.coach.explaining.pattern_sets import PatternSets


def sets_in_memory():
    return sum(type(each) is PatternSets for each in gc.get_objects())


def test_only_the_cached_pattern_sets_stay_in_memory():
    gc.collect()
    gc.disable()
    try:
        for letters in range(4, 10):
            make_puzzle(letters, 4, seed=1).position.explain()
        assert sets_in_memory() <= 2
    finally:
        gc.enable()
