"""What every kernel is built from: compilation, array types and a few primitives."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from gistmap.compiling import kernel as kernel

Floats = NDArray[np.float32]
Words = NDArray[np.uint64]
Rows = NDArray[np.int32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

ROUNDING = 1e-5
"""Taken off a threshold, so that equal float32 rows reach a cosine of 1."""

MAX_PAIRS = 40_000_000
"""About the most that a search returns. At 20 bytes a pair, this bounds grouping's memory."""

SIFT_WORDS = 4
"""How much of a hash `sift` reads: 256 bits dismiss nearly every stranger."""


def _popcount(context: Any, word: Any) -> Any:
    """The number of set bits in a uint64, as one instruction."""
    return numba.int64(numba.uint64), lambda _, builder, __, args: builder.ctpop(args[0])


popcount = cast(Callable[[Any], int], cast(Any, intrinsic)(_popcount))


@kernel
def dot(left: Floats, a: Any, right: Floats, b: Any) -> np.float32:
    """`left[a] @ right[b]`, without the views, whose reference counts threads would fight over."""
    total = np.float32(0)
    for k in range(left.shape[1]):
        total += left[a, k] * right[b, k]
    return total


@kernel
def hamming(hashes: Words, a: Any, b: Any) -> int:
    """The number of bits in which two rows differ."""
    distance = 0
    for word in range(hashes.shape[1]):
        distance += popcount(hashes[a, word] ^ hashes[b, word])
    return distance


@kernel
def sift(hashes: Words, a: int, start: int, stop: int, cut: int, near: Words) -> int:
    """List in `near` the rows of `start:stop` within `cut` of row `a` on the first `SIFT_WORDS`.

    Returns their number. Both searches spend their time here, so the loop has no branch to
    mispredict, and unsigned indices, which need no test for being negative.
    """
    w, x, y, z = hashes[a, 0], hashes[a, 1], hashes[a, 2], hashes[a, 3]
    count = np.uint64(0)
    for b in range(np.uint64(start), np.uint64(stop)):
        distance = popcount(w ^ hashes[b, 0]) + popcount(x ^ hashes[b, 1])
        distance += popcount(y ^ hashes[b, 2]) + popcount(z ^ hashes[b, 3])
        near[count] = b
        count += np.uint64(distance <= cut)
    return np.int64(count)  # type: ignore[return-value]
