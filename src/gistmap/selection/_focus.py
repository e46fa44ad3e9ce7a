"""Turns a map towards a question: to the concepts that it names, and those discussed with them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gistmap.english.lemmas import lemma_key
from gistmap.selection._features import Column, relative
from gistmap.selection._graph import ConceptGraph
from gistmap.selection._ranker import probability

_CONTAINING = 0.5
_NEXT_SENTENCE = 0.4
"""How much of a sentence's relevance its neighbours share."""


def refocus(
    graph: ConceptGraph, scores: Column, question: str, vector: NDArray[np.float32]
) -> Column:
    """New scores from 0 to 1, given the question's unit vector."""
    mentions, phrases = graph.census.mentions, graph.census.phrases
    named = _named(question, [phrase.key for phrase in phrases])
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


def _named(question: str, keys: Sequence[str]) -> Column:
    """1 for a phrase in the question, and less for one that contains such a phrase.

    "Sleep apnea" does not also name "sleep".
    """
    asked = f" {lemma_key(question)} "
    found = [f" {key} " for key in keys if f" {key} " in asked]
    whole = {key for key in found if not any(key != other and key in other for other in found)}
    return np.array(
        [
            1 if padded in whole else _CONTAINING * any(key in padded for key in whole)
            for padded in (f" {key} " for key in keys)
        ],
        float,
    )
