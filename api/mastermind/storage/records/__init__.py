"""The tables, and the queries that turn their rows into the domain's values and back."""
