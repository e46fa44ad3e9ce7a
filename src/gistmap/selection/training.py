"""Fits a ranker: a linear ranking SVM, rescaled so that its scores are probabilities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gistmap.lemmas import lemma_key
from gistmap.records import ConceptMap
from gistmap.selection.features import Column, describe
from gistmap.selection.graph import ConceptGraph
from gistmap.selection.ranker import Ranker

_RIVALS = 200
"""Pairs are drawn among this many of a topic's commonest concepts; the rest are easy."""


@dataclass(frozen=True, slots=True)
class Topic:
    """The features of a collection's concepts, and which of them its reference map holds."""

    features: Mapping[str, Column]
    chosen: NDArray[np.bool_]

    @classmethod
    def of(cls, graph: ConceptGraph, reference: ConceptMap) -> "Topic":
        wanted = {lemma_key(concept.label) for concept in reference.concepts}
        chosen = [any(phrase.key in wanted for phrase in phrases) for phrases in graph.members]
        return cls(describe(graph), np.array(chosen))


def fit_ranker(topics: Sequence[Topic], c: float = 0.001) -> Ranker:
    """`c` is the SVM's cost of an error: the smaller, the stronger the regularisation."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    names = list(topics[0].features)
    samples = [_rivals(topic, names) for topic in topics]
    rows, chosen = (np.concatenate(part) for part in zip(*samples, strict=True))
    scale = rows.std(axis=0) + 1e-6
    gaps = np.concatenate([(x[y][:, None] - x[~y]).reshape(-1, len(names)) for x, y in samples])
    signs = np.resize([1.0, -1.0], len(gaps))
    svm = LinearSVC(C=c, fit_intercept=False, dual=False).fit(gaps / scale * signs[:, None], signs)
    weights = svm.coef_[0] / scale
    platt = LogisticRegression(C=100).fit((rows @ weights)[:, None], chosen)
    weights = np.round(weights * platt.coef_[0, 0], 4)
    return Ranker(dict(zip(names, weights.tolist(), strict=True)), round(platt.intercept_[0], 4))


def _rivals(topic: Topic, names: Sequence[str]) -> tuple[Column, NDArray[np.bool_]]:
    prominence = topic.features["frequency"] + topic.features["degree"]
    rivals = np.argsort(-prominence, kind="stable")[:_RIVALS]
    return np.column_stack([topic.features[name] for name in names])[rivals], topic.chosen[rivals]
