"""Describing the API: the OpenAPI document and its examples."""
