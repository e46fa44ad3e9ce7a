"""The Reference of Falke and Gurevych (2019): classify every pair, then search for a partition."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from gistmap.errors import InputError, UsageError
from gistmap.grouping._kernels import Floats, Ints
from gistmap.grouping._local_search import local_search
from gistmap.grouping._pair_features import Feature, blocks, pair_features
from gistmap.grouping._rows import renumber, unit_rows
from gistmap.grouping._threads import Pool
from gistmap.lexicons import WordNet

MAX_PHRASES = 20_000
"""The scores of all pairs are held at once: 1.6 GB at this size."""


@dataclass(frozen=True, slots=True)
class Classifier:
    """The log-odds that two phrases name one concept are `bias` plus their weighted features."""

    weights: Mapping[str, float]
    bias: float

    @classmethod
    def shipped(cls, method: str) -> "Classifier":
        """That of `pairwise` or `pairwise-cosine`, from `training/pairwise.py`."""
        stored = json.loads(files(__package__).joinpath("pairwise.json").read_text("utf-8"))
        return cls(**stored[method])

    def gains(self, features: Mapping[str, Feature], n: int, threshold: float) -> Floats:
        """(n, n) and symmetric: by how much each pair's probability exceeds `threshold`."""
        gains = np.empty((n, n), np.float32)
        for rows, columns in blocks(n):
            terms = (
                weight * features[name](rows, columns) for name, weight in self.weights.items()
            )
            block = expit(sum(terms, self.bias)) - threshold
            gains[rows, columns], gains[columns, rows] = block, block.T
            square = np.triu(gains[rows, rows], 1)  # Its halves may have been rounded differently.
            gains[rows, rows] = square + square.T
        return gains


def group_pairwise(
    phrases: Sequence[str], vectors: ArrayLike, wordnet: WordNet | None, threshold: float = 0.5
) -> Ints:
    """Group n `phrases`, given their (n, k) `vectors`, and return their (n,) group numbers.

    A logistic classifier gives every pair a probability from its edit distance, stem overlap,
    WordNet similarity, LSA and cosine; with no `wordnet`, from the cosine alone, as in the paper's
    w2v-only. `local_search` then seeks the groups whose pairs exceed `threshold`, a probability,
    by the most in total. At 0.5, that is the paper's agreement with all predictions.

    Groups are numbered from 0 in order of first appearance, and a row of zeros stays alone. Time
    and memory are O(n²), so more than `MAX_PHRASES` are refused.

    Unlike the paper's, the classifiers were trained on MiniLM's uncentred phrase vectors, not on
    word2vec's, and LSA is fitted on the phrases themselves.
    """
    check_pairwise_size(len(phrases))
    if not 0 < threshold <= 1:
        raise UsageError(f"threshold must be above 0 and at most 1, not {threshold}")
    with Pool(1) as pool:
        matrix, rows = unit_rows(vectors, pool)
    if len(matrix) != len(phrases):
        raise InputError(f"{len(phrases)} phrases need as many vectors, not {len(matrix)}")

    labels = -1 - np.arange(len(matrix))
    if len(rows):
        classifier = Classifier.shipped("pairwise-cosine" if wordnet is None else "pairwise")
        features = pair_features([phrases[row] for row in rows], matrix[rows], wordnet)
        labels[rows] = local_search(classifier.gains(features, len(rows), threshold))
    return renumber(labels)


def check_pairwise_size(n: int) -> None:
    """Refuse too many phrases. A caller can ask before it spends time on their vectors."""
    if n > MAX_PHRASES:
        raise UsageError(
            f"pairwise grouping scores every pair, so it takes at most {MAX_PHRASES:,} distinct "
            f"phrases, not {n:,}; use the method lsh-link, or group them in smaller parts"
        )
