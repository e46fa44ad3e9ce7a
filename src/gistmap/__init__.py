"""Concept maps from documents."""
