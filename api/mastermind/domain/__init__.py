"""The rules of the game and its error messages. This layer uses only the standard library."""
