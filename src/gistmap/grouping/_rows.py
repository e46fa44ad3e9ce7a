"""The way in and the way out: checked unit rows in an order of their own, and group numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gistmap.errors import InputError
from gistmap.grouping._kernels import ROUNDING, Floats, Ints, Rows, Words
from gistmap.grouping._threads import Pool
from gistmap.support.compiling import kernel


def unit_rows(vectors: ArrayLike, pool: Pool) -> tuple[Floats, Rows]:
    """Return `vectors` as (n, k) unit rows, and the numbers of the rows that are not zero.

    The numbers are sorted by the rows' content. All later steps follow that order, so the order
    of the input cannot matter. Float32 unit rows are not copied, and the input is never changed.
    """
    try:
        matrix = np.ascontiguousarray(vectors, np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"vectors must be a table of numbers: {error}") from error
    if matrix.ndim != 2:
        raise InputError(f"vectors must have the shape (rows, dimensions), not {matrix.shape}")

    n = len(matrix)
    norms, prints = np.empty(n), np.empty(n, np.uint64)
    salt = np.random.default_rng(0).integers(0, 2**64, matrix.shape[1:], np.uint64)
    bits = matrix.view(np.uint32)
    pool.split(lambda s: _measure(matrix[s], bits[s], salt, norms[s], prints[s]), n)
    if not np.isfinite(norms).all():
        row = np.flatnonzero(~np.isfinite(norms))[0]
        raise InputError(f"vector {row} holds NaN or infinity; use zeros for a missing vector")

    rows = np.flatnonzero(norms)
    if (abs(norms[rows] - 1) > ROUNDING / 4).any():
        matrix = np.divide(matrix, np.where(norms, norms, 1)[:, None], out=np.empty_like(matrix))
    return matrix, rows[np.argsort(prints[rows], kind="stable")].astype(np.int32)


def renumber(labels: NDArray[np.integer[Any]]) -> Ints:
    """The same partition, numbered from 0 in order of first appearance."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    numbers = np.empty(len(first), np.int64)
    numbers[np.argsort(first)] = np.arange(len(first))
    return numbers[inverse]


@kernel
def _measure(
    vectors: Floats, bits: NDArray[np.uint32], salt: Words, norms: Any, prints: Words
) -> None:
    """Fill in each row's length and a 64-bit fingerprint of its bytes."""
    for row in range(len(vectors)):
        square, fingerprint = 0.0, np.uint64(0)
        for k in range(vectors.shape[1]):
            square += np.float64(vectors[row, k]) ** 2
            fingerprint += bits[row, k] * salt[k]
        norms[row], prints[row] = np.sqrt(square), fingerprint
