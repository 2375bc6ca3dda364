"""The public `Game` and `Position`, which rely on the domain for checks and the coach for hints."""
