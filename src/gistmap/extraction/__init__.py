"""Passages in, sentences with their mentions and propositions out."""

from gistmap.extraction.extractor import Extractor

__all__ = ["Extractor"]
