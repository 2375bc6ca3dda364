"""Choosing and grading guesses in one position of a game."""
