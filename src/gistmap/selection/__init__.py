"""Sentences and groups in, the few concepts and relations that sum them up out."""

from gistmap.selection.census import Census, Corpus, take_census
from gistmap.selection.choice import choose
from gistmap.selection.features import describe
from gistmap.selection.focus import refocus
from gistmap.selection.graph import ConceptGraph, build_graph
from gistmap.selection.ranker import Ranker
from gistmap.selection.synonyms import synonyms

__all__ = [
    "Census",
    "ConceptGraph",
    "Corpus",
    "Ranker",
    "build_graph",
    "choose",
    "describe",
    "refocus",
    "synonyms",
    "take_census",
]
