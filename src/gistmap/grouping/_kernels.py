"""What every kernel is built from: array types and a few primitives."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from gistmap.support.compiling import kernel

Floats = NDArray[np.float32]
Words = NDArray[np.uint64]
Rows = NDArray[np.int32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

ROUNDING = 1e-5
"""Taken off a threshold, so that equal float32 rows reach a cosine of 1."""

MAX_PAIRS = 40_000_000
"""About the most that a search returns. At 20 bytes a pair, this bounds grouping's memory."""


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
def lowest_bit(flags: int) -> int:
    """The position of the lowest set bit."""
    return popcount(np.uint64(~flags & flags - 1))
