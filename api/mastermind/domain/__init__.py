"""The rules of the game and every sentence about them, on the standard library alone."""
