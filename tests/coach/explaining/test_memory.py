"""Explanations free their memory at once, without waiting for the garbage collector."""

import gc

from mastermind import Position
from mastermind.coach.explaining.pattern_sets import PatternSets


def sets_in_memory():
    return sum(type(each) is PatternSets for each in gc.get_objects())


def test_only_the_cached_pattern_sets_stay_in_memory():
    gc.collect()
    gc.disable()
    try:
        for letters in range(4, 10):
            Position(letters, 4).after("ABCD", 2, 1).after("DDAB", 1, 0).explain()
        assert sets_in_memory() <= 2
    finally:
        gc.enable()
