"""The bodies of requests and replies. Their names are those of generated clients."""
