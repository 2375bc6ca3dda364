"""Storing games, contests and players in the database. All SQL is in this layer."""
