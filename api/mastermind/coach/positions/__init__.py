"""One moment of a game: what to play, and how another guess compares."""
