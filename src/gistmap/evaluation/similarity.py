"""How well cosines rank pairs of words as people do, by Spearman's rank correlation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from gistmap.evaluation.pairs import Pair
from gistmap.vectors import WordVectors

Values = NDArray[np.float64]

RESAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Score:
    """`spearman` is over the `covered` pairs, and NaN if these cannot be ranked."""

    spearman: float
    covered: int
    total: int


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two tables' correlations on the pairs `shared` by both, with a 95% interval on the gap."""

    spearman: float
    baseline: float
    low: float
    high: float
    shared: int

    @property
    def difference(self) -> float:
        return self.spearman - self.baseline


def score(vectors: WordVectors, pairs: Sequence[Pair]) -> Score:
    """As in Lee et al. (2017), a pair is dropped if either word has no vector."""
    ratings, cosines = _covered(pairs, vectors)
    return Score(float(_spearman(ratings, cosines)), len(ratings), len(pairs))


def compare(
    vectors: WordVectors, baseline: WordVectors, pairs: Sequence[Pair], seed: int = 0
) -> Comparison:
    """A paired percentile bootstrap: both tables are scored on the same resampled pairs."""
    ratings, ours, theirs = _covered(pairs, vectors, baseline)
    spearman, other = float(_spearman(ratings, ours)), float(_spearman(ratings, theirs))
    low = high = math.nan
    if not math.isnan(spearman - other):
        random = np.random.default_rng(seed)
        batches = (
            random.integers(len(ratings), size=(50, len(ratings))) for _ in range(RESAMPLES // 50)
        )
        gaps = [
            _spearman(ratings[draws], ours[draws]) - _spearman(ratings[draws], theirs[draws])
            for draws in batches
        ]
        # From a handful of pairs, some resamples draw only one, and have no correlation.
        low, high = np.nanpercentile(gaps, [2.5, 97.5]).tolist()
    return Comparison(spearman, other, low, high, len(ratings))


def _covered(pairs: Sequence[Pair], *tables: WordVectors) -> Values:
    """A row of ratings and a row of cosines for each table, for the pairs that all cover."""
    rows = np.array([[pair.score for pair in pairs], *(_cosines(table, pairs) for table in tables)])
    return rows.compress(np.isfinite(rows).all(axis=0), axis=1)


def _cosines(vectors: WordVectors, pairs: Sequence[Pair]) -> Values:
    """NaN where a word is missing, or its vector is zero."""
    rows = vectors.find(word for pair in pairs for word in pair[:2]).reshape(-1, 2)
    found = (rows >= 0).all(axis=1)
    cosines = np.full(len(pairs), np.nan)
    with np.errstate(invalid="ignore"):
        both = vectors.matrix[rows[found]].astype(np.float64)
        cosines[found] = both.prod(axis=1).sum(axis=1) / np.linalg.norm(both, axis=2).prod(axis=1)
    return cosines.round(12)  # So that words paired with themselves tie.


def _spearman(left: Values, right: Values) -> Values:
    """Along the last axis, which `scipy.stats.spearmanr` cannot do for many samples at once."""
    middle = (left.shape[-1] + 1) / 2
    x, y = (stats.rankdata(values, axis=-1) - middle for values in (left, right))
    with np.errstate(invalid="ignore"):
        return np.asarray(np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y)))
