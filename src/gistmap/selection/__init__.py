"""Sentences and groups in, the few concepts and relations that sum them up out."""

from gistmap.selection._census import Census, Corpus, Phrase, take_census
from gistmap.selection._choice import choose
from gistmap.selection._features import describe
from gistmap.selection._focus import refocus
from gistmap.selection._graph import ConceptGraph, build_graph
from gistmap.selection._ranker import Ranker
from gistmap.selection._synonyms import synonyms

__all__ = [
    "Census",
    "ConceptGraph",
    "Corpus",
    "Phrase",
    "Ranker",
    "build_graph",
    "choose",
    "describe",
    "refocus",
    "synonyms",
    "take_census",
]
