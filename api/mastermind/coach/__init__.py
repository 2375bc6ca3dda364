"""Counts, hints and reviews, from a game's settings and history and never from its pattern."""
