"""Backup, copy and prune: long jobs that run beside a live service."""
