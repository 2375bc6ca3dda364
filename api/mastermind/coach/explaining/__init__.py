"""Explanations: small steps from the replies to all that is certain, each in a sentence or two."""
