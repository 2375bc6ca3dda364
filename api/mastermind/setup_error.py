"""The error that ends a command with one line of advice and no traceback."""


class SetupError(Exception):
    """A problem that the operator must fix. The message is one line that says how."""
