"""The operator's jobs on a whole database, such as backup, copy, prune and remove."""
