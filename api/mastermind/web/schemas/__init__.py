"""The bodies of requests and replies. Generated clients use these class names, so keep them."""
