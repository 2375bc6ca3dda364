"""The terminal as a client of the service. It reads responses with the API's own schemas."""
