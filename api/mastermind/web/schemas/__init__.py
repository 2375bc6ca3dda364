"""The bodies of requests and replies. Generated clients use their published names, so keep them."""
