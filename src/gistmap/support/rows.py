"""Passes over a matrix that never copy the whole of it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

_BLOCK = 8192


def blocks(matrix: Matrix) -> Iterator[Matrix]:
    """Views of consecutive rows."""
    return (matrix[start : start + _BLOCK] for start in range(0, len(matrix), _BLOCK))


def normalise(matrix: Matrix) -> Matrix:
    """Scale each row to length 1, in place. Rows of zeros stay so."""
    for block in blocks(matrix):
        lengths = np.sqrt(np.einsum("nk,nk->n", block, block))
        block /= np.where(lengths > 0, lengths, 1)[:, None]
    return matrix
