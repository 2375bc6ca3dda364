"""Patterns as arrays, and scoring many guesses against many patterns at once."""
