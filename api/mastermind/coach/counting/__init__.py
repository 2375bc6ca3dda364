"""Counting and listing the patterns that fit a history."""
