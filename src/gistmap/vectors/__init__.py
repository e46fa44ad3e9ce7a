"""Phrases in, unit vectors out."""

from gistmap.vectors._encoder import Encoder
from gistmap.vectors._phrases import PhraseEncoder
from gistmap.vectors._sources import open_encoder
from gistmap.vectors._table import WordVectors

__all__ = ["Encoder", "PhraseEncoder", "WordVectors", "open_encoder"]
