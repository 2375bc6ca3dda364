"""The calls of the API, a few lines each."""
