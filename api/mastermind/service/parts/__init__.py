"""The machinery that the service's functions use: the coach's processes, and the feed."""
