"""The bodies of requests and responses. Generated clients use these class names, so keep them."""
