"""Passages in, sentences with their mentions and propositions out."""

from gistmap.extraction._extractor import Extractor
from gistmap.extraction._sentences import cut

__all__ = ["Extractor", "cut"]
