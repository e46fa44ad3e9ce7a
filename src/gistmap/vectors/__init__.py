"""Phrases in, unit vectors out."""

from gistmap.vectors._encoder import Encoder
from gistmap.vectors._phrases import PhraseEncoder
from gistmap.vectors._sources import open_encoder

__all__ = ["Encoder", "PhraseEncoder", "open_encoder"]
