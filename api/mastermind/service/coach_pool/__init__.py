"""The processes that run the coach, and the queue in which clients wait for them."""
