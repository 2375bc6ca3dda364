"""Estimates and guesses when the patterns that fit are too many to list."""
