"""Choosing a guess when the patterns that fit can be listed."""
