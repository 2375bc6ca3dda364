"""The bodies of requests and responses. Generated clients use these class names, so keep them.

The terminal reads responses with them too. So that it starts quickly, they import neither FastAPI
nor the service at run time.
"""
