"""Phrases in, unit vectors out."""

from gistmap.vectors._encoder import Encoder
from gistmap.vectors._phrases import PhraseEncoder

__all__ = ["Encoder", "PhraseEncoder"]
