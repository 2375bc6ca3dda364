"""Counts, hints and reviews. The coach sees a game's settings and history, never its pattern."""
