"""One short function for each use: load, let the domain decide, store."""
