"""The HTTP API and the game page."""
