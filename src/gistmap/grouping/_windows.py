"""The paper's neighbour search: permute the bits, sort, compare each hash with the next few."""

import math
from functools import partial

import numpy as np

from gistmap.grouping._kernels import MAX_PAIRS, Ints, Rows, Words, hamming, lowest_bit
from gistmap.grouping._sifting import LANES, sifter
from gistmap.grouping._threads import Pool
from gistmap.support.compiling import kernel

_sift = sifter(2)  # Most pairs exceed the cut within 128 bits, and need no more reading.


def window_pairs(
    hashes: Words,
    threshold: float,
    bits: int,
    permutations: int,
    window: int,
    rng: np.random.Generator,
    pool: Pool,
) -> Rows:
    """Return (m, 2) distinct pairs of rows whose estimated cosine reaches `threshold`.

    Costs O(permutations * n * (log n + window)). Two departures from the paper: the sort looks at
    the leading 64 - log2(n) permuted bits only, so that bits and row fit one integer; and a row
    stops looking once it has found `MAX_PAIRS / n` pairs, which only a dense clump brings about.
    """
    n = len(hashes)
    cut = math.floor(bits * math.acos(threshold) / math.pi + 1e-9)
    row_bits = n.bit_length()
    columns = np.ascontiguousarray(hashes.T)

    def sort(permutation: Ints) -> Rows:
        keys = _sort_keys(columns, permutation[: 64 - row_bits], row_bits)
        keys.sort()
        return (keys & np.uint64((1 << row_bits) - 1)).astype(np.int32)

    def scan(turn: int, order: Rows, part: slice) -> Rows:
        reach = order[part.start : part.stop + window]
        size = part.stop - part.start
        return _scan(hashes, reach, size, window, cut, ranks, turn, quota)

    ranks = np.empty((n, permutations), np.int32)
    quota = np.full(n, max(1, MAX_PAIRS // n), np.int32)
    found = []
    orders = pool.each(sort, [rng.permutation(bits) for _ in range(permutations)])
    for turn, order in enumerate(orders):
        found += pool.split(partial(scan, turn, order), n)
        ranks[order, turn] = np.arange(n)
    return np.concatenate(found)


@kernel
def _sort_keys(columns: Words, leading: Ints, row_bits: int) -> Words:
    """For each row, the bits at the positions `leading`, followed by the row's number."""
    keys = np.arange(columns.shape[1]).astype(np.uint64)
    for place, bit in enumerate(leading):
        column = columns[bit >> 6]
        source, target = np.uint64(bit & 63), np.uint64(row_bits + len(leading) - 1 - place)
        for row in range(len(keys)):
            keys[row] |= (column[row] >> source & np.uint64(1)) << target
    return keys


@kernel
def _scan(
    hashes: Words, rows: Rows, size: int, window: int, cut: int, ranks: Rows, turn: int, quota: Rows
) -> Rows:
    """Compare each of the first `size` sorted rows with the `window` that follow it."""
    found = []
    planes = np.empty((2, len(rows) + LANES), np.uint64)
    for a, i in enumerate(rows):
        planes[0, a], planes[1, a] = hashes[i, 0], hashes[i, 1]
    for a in range(size):
        i, stop = rows[a], min(a + 1 + window, len(rows))
        for first in range(a + 1, stop, LANES):
            near = _sift(planes, a, first, cut)
            near &= (1 << min(stop - first, LANES)) - 1
            while near and quota[i]:
                j = rows[first + lowest_bit(near)]
                near &= near - 1
                if hamming(hashes, i, j) > cut:
                    continue
                met = 0  # An earlier permutation that put them this close has listed them.
                for earlier in range(turn):
                    met += abs(ranks[i, earlier] - ranks[j, earlier]) <= window
                if not met:
                    found.append(i)
                    found.append(j)
                    quota[i] -= 1
    return np.array(found, np.int32).reshape(-1, 2)
