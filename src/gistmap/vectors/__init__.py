"""Phrases in, unit vectors out."""

from gistmap.vectors._encoder import Encoder
from gistmap.vectors._files.loading import load_vectors
from gistmap.vectors._files.saving import check_vectors_ending
from gistmap.vectors._fitted import Fitted
from gistmap.vectors._phrases import PhraseEncoder
from gistmap.vectors._sources import Source, is_table, open_encoder
from gistmap.vectors._table import WordVectors

__all__ = [
    "Encoder",
    "Fitted",
    "PhraseEncoder",
    "Source",
    "WordVectors",
    "check_vectors_ending",
    "is_table",
    "load_vectors",
    "open_encoder",
]
