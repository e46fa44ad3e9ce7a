"""Passages in, sentences with their mentions and propositions out."""

from gistmap.extraction.extractor import Extractor
from gistmap.extraction.sentences import cut

__all__ = ["Extractor", "cut"]
