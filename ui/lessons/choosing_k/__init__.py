"""Choosing k: validate, then test once."""
