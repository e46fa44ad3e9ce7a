import math

import numpy as np
import pytest
from scipy.stats import spearmanr

from gistmap import WordVectors
from gistmap.evaluation.similarity import Pair, compare, score

pytestmark = pytest.mark.filterwarnings("error")

WORDS = [f"w{i}" for i in range(60)]
GOOD, NOISE = (
    WordVectors(WORDS, matrix)
    for matrix in np.random.default_rng(0).standard_normal((2, 60, 4), np.float32)
)
UNIT = GOOD.matrix / np.linalg.norm(GOOD.matrix, axis=1, keepdims=True)
COSINES = (UNIT[1:] @ UNIT[0]).tolist()
PAIRS = [Pair("W0", word, round(5 * x)) for word, x in zip(WORDS[1:], COSINES, strict=True)]


def test_spearman_is_scipys_with_ties_and_without_missing_pairs():
    result = score(GOOD, [*PAIRS, Pair("w1", "missing", 3)])
    assert result.spearman == pytest.approx(spearmanr(COSINES, [p.score for p in PAIRS])[0])
    assert (result.covered, result.total) == (59, 60)


def test_a_zero_vector_counts_as_missing():
    matrix = GOOD.matrix.copy()
    matrix[5] = 0
    assert score(WordVectors(WORDS, matrix), PAIRS).covered == 58


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_pairs_have_no_correlation(count):
    assert math.isnan(score(GOOD, PAIRS[:count]).spearman)
    assert math.isnan(compare(GOOD, NOISE, PAIRS[:count]).low)


def test_a_real_gain_has_a_repeatable_interval_above_zero():
    gap = compare(GOOD, NOISE, PAIRS)
    assert 0 < gap.low < gap.difference < gap.high
    assert gap == compare(GOOD, NOISE, PAIRS) != compare(GOOD, NOISE, PAIRS, seed=1)


def test_the_bootstrap_is_paired_and_uses_shared_pairs_only():
    gap = compare(NOISE, WordVectors(WORDS[:5], NOISE.matrix[:5]), PAIRS)
    assert (gap.shared, gap.low, gap.difference, gap.high) == (4, 0, 0, 0)
