"""Turns a map towards a question: to the concepts that it names, and those discussed with them."""

import numpy as np
from numpy.typing import NDArray

from gistmap.lemmas import lemma_key
from gistmap.selection.features import Column, relative
from gistmap.selection.graph import ConceptGraph
from gistmap.selection.ranker import probability

_NEXT_SENTENCE = 0.4
"""How much of a sentence's relevance its neighbours share."""


def refocus(
    graph: ConceptGraph, scores: Column, question: str, vector: NDArray[np.float32]
) -> Column:
    """New scores from 0 to 1, given the question's unit vector."""
    mentions, phrases = graph.census.mentions, graph.census.phrases
    asked = f" {lemma_key(question)} "
    named = np.array([f" {phrase.key} " in asked for phrase in phrases])
    cosines = np.einsum("pk,k->p", graph.vectors, vector).astype(float)
    likeness = np.maximum(np.clip(cosines / max(cosines.max(), 1e-6), 0, 1) ** 3, named)

    # A word that the whole collection is about says little of which part is meant.
    counts = np.array([phrase.count for phrase in phrases])
    telling = likeness * np.log(len(mentions) / counts + 1)
    sentences = np.zeros(mentions["sentence"].max() + 1)
    np.maximum.at(
        sentences, mentions["sentence"], (telling / (telling.max() or 1))[mentions["phrase"]]
    )
    around = np.pad(sentences**2, 1)
    relevance = around[1:-1] + _NEXT_SENTENCE * np.maximum(around[:-2], around[2:])

    concepts = graph.groups[mentions["phrase"]]
    discussed = np.bincount(concepts, relevance[mentions["sentence"]], len(scores)).astype(float)
    share = discussed / (np.bincount(concepts, minlength=len(scores)) + 2)
    closeness = np.zeros(len(scores))
    np.maximum.at(closeness, graph.groups, likeness)
    before = np.log((scores + 1e-5) / (1 - scores + 1e-5))
    odds = 0.4 * before + 2 * relative(discussed) + 3 * share + 3 * closeness - 2
    return probability(odds)
