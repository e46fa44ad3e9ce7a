"""Phrases in, unit vectors out."""

from gistmap.vectors._encoder import Encoder
from gistmap.vectors._files.loading import load_vectors
from gistmap.vectors._files.saving import check_vectors_ending
from gistmap.vectors._phrases import PhraseEncoder
from gistmap.vectors._sources import open_encoder
from gistmap.vectors._table import WordVectors

__all__ = [
    "Encoder",
    "PhraseEncoder",
    "WordVectors",
    "check_vectors_ending",
    "load_vectors",
    "open_encoder",
]
