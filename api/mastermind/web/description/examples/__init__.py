"""The OpenAPI examples. The domain code produces them, so they cannot drift from the rules."""
