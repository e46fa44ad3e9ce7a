"""Whether a difference between two systems could be chance. Both tests are two-sided."""

from collections.abc import Sequence

import numpy as np

MOST_EXACT = 20
RESAMPLES = 100_000


def permutation_test(first: Sequence[float], second: Sequence[float], seed: int = 0) -> float:
    """The p-value of the mean difference between paired scores, one pair a topic.

    Exact up to `MOST_EXACT` topics, for which SciPy's general test is far slower; sampled beyond.
    """
    gaps = np.array([a - b for a, b in zip(first, second, strict=True)])
    if len(gaps) <= MOST_EXACT:
        sums = np.zeros(1)
        for gap in gaps:
            sums = np.concatenate([sums + gap, sums - gap])
    else:
        random = np.random.default_rng(seed)
        sums = sum((gap * random.choice([-1, 1], RESAMPLES) for gap in gaps), np.zeros(RESAMPLES))
        sums = np.append(sums, gaps.sum())  # What was observed counts too, so p is never 0.
    rounding = 1e-12 * np.abs(gaps).sum()
    return float(np.mean(np.abs(sums) >= abs(gaps.sum()) - rounding))


def preference_test(wins: int, losses: int) -> float:
    """The binomial p-value of pairwise preferences, ties left out, against a fair coin."""
    from scipy.stats import binomtest

    return float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
