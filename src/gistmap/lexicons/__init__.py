"""What is known of words before any text is read."""

from gistmap.lexicons._wordnet import Sense, WordNet, load_wordnet

__all__ = ["Sense", "WordNet", "load_wordnet"]
