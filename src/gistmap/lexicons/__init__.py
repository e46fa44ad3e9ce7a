"""What is known of words before any text is read."""

from gistmap.lexicons._layers import Layer, Lexicon
from gistmap.lexicons._wordnet import Sense, WordNet, load_wordnet

__all__ = ["Layer", "Lexicon", "Sense", "WordNet", "load_wordnet"]
