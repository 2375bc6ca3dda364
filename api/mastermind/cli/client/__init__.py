"""The terminal as a client of the service. Importing its modules loads httpx and pydantic."""
