"""The processes in which the coach thinks, and the queue in which clients wait for them."""
