"""Whitening, so that a few directions shared by all words do not dominate every cosine."""

import numpy as np
from threadpoolctl import threadpool_limits

from gistmap.support.rows import Matrix, blocks, normalise

SAMPLE = 30_000
"""Tables list common words first, and the vectors of rare ones are mostly noise."""
_EMPTY = 1e-6  # A direction with less than this share of the greatest variance is rounding error.


def fewest_rows(width: int) -> int:
    """With fewer, the covariance is a guess: whitening makes `width` rows all equally unlike."""
    return max(100, 10 * width)


def whiten(matrix: Matrix) -> bool:
    """Centre, decorrelate and renormalise (n, k) unit vectors in place, in O(n k²).

    The mean and covariance are those of the first `SAMPLE` rows that are not zero; zero rows stay
    zero. This is ZCA: it gives the cosines of PCA whitening, but keeps the axes where they were.

    Returns False, and changes nothing, if there are too few rows or they are all the same.
    """
    present = np.flatnonzero(matrix.any(axis=1))
    if len(present) < fewest_rows(matrix.shape[1]):
        return False
    sample = matrix[present[:SAMPLE]].astype(np.float64)
    mean = sample.mean(axis=0)
    sample -= mean
    # The last bits of BLAS and LAPACK results depend on how many threads share the work.
    with threadpool_limits(1, "blas"):
        variances, axes = np.linalg.eigh(sample.T @ sample / len(sample))
        if variances[-1] < _EMPTY**2:
            return False
        kept = variances > _EMPTY * variances[-1]
        transform = (axes[:, kept] / np.sqrt(variances[kept])) @ axes[:, kept].T
        mean, transform = mean.astype(np.float32), transform.astype(np.float32)
        for block in blocks(matrix):
            zero = ~block.any(axis=1)
            block[:] = (block - mean) @ transform
            block[zero] = 0
    normalise(matrix)
    return True
