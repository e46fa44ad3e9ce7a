"""Plumbing that knows nothing of concepts."""
