"""Puzzles: a few guesses with their replies, which exactly one pattern fits."""
