"""Fits a ranker: a linear ranking SVM, rescaled so that its scores are probabilities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from gistmap.english.lemmas import lemma_key
from gistmap.progress import Progress, silent
from gistmap.records import ConceptMap
from gistmap.selection._features import Column, describe
from gistmap.selection._graph import ConceptGraph
from gistmap.selection._ranker import Ranker

DEFAULT_C = 0.001
COSTS = (0.00001, 0.0001, 0.001, 0.01, 0.1)

_RIVALS = 200
"""Pairs are drawn among this many of a topic's commonest concepts; the rest are easy."""


@dataclass(frozen=True, slots=True)
class Topic:
    """The features of a collection's concepts, and which of them its reference map holds.

    `missed` are the reference's concepts that the text does not yield.
    """

    features: Mapping[str, Column]
    chosen: NDArray[np.bool_]
    missed: tuple[str, ...] = ()

    @classmethod
    def of(cls, graph: ConceptGraph, reference: ConceptMap) -> "Topic":
        keys = {concept.label: lemma_key(concept.label) for concept in reference.concepts}
        wanted, found = set(keys.values()), {phrase.key for phrase in graph.census.phrases}
        chosen = [any(phrase.key in wanted for phrase in phrases) for phrases in graph.members]
        missed = tuple(label for label, key in keys.items() if key not in found)
        return cls(describe(graph), np.array(chosen), missed)

    @property
    def rivals(self) -> NDArray[np.intp]:
        prominence = self.features["frequency"] + self.features["degree"]
        return np.argsort(-prominence, kind="stable")[:_RIVALS]

    @property
    def has_pairs(self) -> bool:
        """Whether there is anything to learn: a rival on the map, and one off it."""
        chosen = self.chosen[self.rivals]
        return bool(chosen.any() and not chosen.all())


def fit_ranker(topics: Sequence[Topic], c: float = DEFAULT_C) -> Ranker:
    """`c` is the SVM's cost of an error: the smaller, the stronger the regularisation."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    names = list(topics[0].features)
    samples = [_sample(topic, names) for topic in topics]
    rows, chosen = (np.concatenate(part) for part in zip(*samples, strict=True))
    scale = rows.std(axis=0) + 1e-6
    gaps = np.concatenate([(x[y][:, None] - x[~y]).reshape(-1, len(names)) for x, y in samples])
    # Every other pair is turned round, to make two classes. A lone pair goes both ways.
    signs = np.resize([1.0, -1.0], max(len(gaps), 2))
    svm = LinearSVC(C=c, fit_intercept=False, dual=False).fit(gaps / scale * signs[:, None], signs)
    weights = svm.coef_[0] / scale
    margins = rows @ weights
    spread = margins.std() or 1.0  # A small `c` shrinks the margins, which must not blunt scores.
    platt = LogisticRegression(C=100).fit(margins[:, None] / spread, chosen)
    weights = np.round(weights * platt.coef_[0, 0] / spread, 4)
    bias = round(float(platt.intercept_[0]), 4)
    return Ranker(dict(zip(names, weights.tolist(), strict=True)), bias)


def cross_validate(topics: Sequence[Topic], progress: Progress = silent) -> dict[float, float]:
    """For each of `COSTS`, the mean average precision on a topic left out of the training."""
    from sklearn.metrics import average_precision_score

    precisions: dict[float, list[float]] = {c: [] for c in COSTS}
    for at, topic in enumerate(topics):
        progress("Choosing the regularisation", at, len(topics))
        for c in COSTS:
            scores = fit_ranker([*topics[:at], *topics[at + 1 :]], c).score(topic.features)
            precisions[c].append(average_precision_score(topic.chosen, scores))
    return {c: fmean(values) for c, values in precisions.items()}


def _sample(topic: Topic, names: Sequence[str]) -> tuple[Column, NDArray[np.bool_]]:
    rivals = topic.rivals
    return np.column_stack([topic.features[name][rivals] for name in names]), topic.chosen[rivals]
