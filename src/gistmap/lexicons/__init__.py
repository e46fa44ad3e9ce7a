"""What is known of words before any text is read."""

from gistmap.lexicons._layers import Layer, Lexicon
from gistmap.lexicons._loading import load_lexicon
from gistmap.lexicons._lookup import Thesaurus, broader_synsets, wordnet_neighbours, wordnet_senses
from gistmap.lexicons._wordnet import Sense, WordNet, load_wordnet

__all__ = [
    "Layer",
    "Lexicon",
    "Sense",
    "Thesaurus",
    "WordNet",
    "broader_synsets",
    "load_lexicon",
    "load_wordnet",
    "wordnet_neighbours",
    "wordnet_senses",
]
