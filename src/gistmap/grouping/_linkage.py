"""Average link on a neighbour graph.

The mean cosine between two groups of unit vectors is the dot product of their means, so it counts
every pair, edge or not. And groups whose mean passes a threshold share an edge that passes it, so
the edges are the only places to look.
"""

import heapq
from typing import NamedTuple

import numpy as np

from gistmap.grouping._kernels import ROUNDING, Floats, Ints, Rows, Words, dot
from gistmap.grouping._marks import Marks, inherit, mark_lists, opposed
from gistmap.grouping._rows import renumber
from gistmap.support.compiling import kernel

PATIENT_ROWS = 128
"""Merges up to this size wait their turn. Larger ones do not: in a clump, waiting is quadratic."""

_MEMO = 1 << 18
_EDGE = np.uint64(2**32 - 1)


class Linkage(NamedTuple):
    """The (n,) group numbers, and the merges that made them, in order.

    Merge i joined the groups of the two rows `merges[i]`, at a mean cosine of `cosines[i]`.
    """

    groups: Ints
    merges: Rows
    cosines: Floats


class _Forest(NamedTuple):
    """Union-find over rows. All but `parents` describe a group at its root."""

    parents: Rows
    sizes: Rows  # Rows that have a vector.
    slots: Rows  # Where in `means` a group's mean is; -1 for a lone row, which is its own mean.
    means: Floats
    used: Rows  # One number: how many slots are taken.
    heads: Ints
    cells: Ints


def average_link(
    vectors: Floats,
    rows: Rows,
    pairs: Rows,
    cosines: Floats,
    threshold: float,
    start: Ints,
    marks: Marks,
) -> Linkage:
    """Merge the groups `start`, best mean cosine first, while that mean reaches `threshold`.

    `rows` lists the rows that have a vector; `pairs` (m, 2) and `cosines` (m,) are the edges.
    Given every edge, this equals full average link (UPGMA) cut at `threshold`, so long as no group
    outgrows `PATIENT_ROWS`. Costs O(m (log m + k)), and memory for the means of merged groups.
    """
    n, width = vectors.shape
    forest = _Forest(
        np.arange(n, dtype=np.int32),
        np.zeros(n, np.int32),
        np.full(n, -1, np.int32),
        np.empty((n // 2, width), np.float32),  # Pages that are never written cost nothing.
        np.zeros(1, np.int32),
        *mark_lists(marks, n),
    )
    forest.sizes[rows] = 1
    # Rows with vectors go first and in their own order, so that rounding ignores the input's.
    order = np.concatenate([rows, np.flatnonzero(forest.sizes == 0)])
    _join_given(forest, vectors, order, renumber(start))
    queue = _queue_keys(cosines.view(np.int32))
    queue.sort()
    merges, means = _merge(forest, vectors, pairs, cosines, queue, threshold - ROUNDING)
    return Linkage(renumber(forest.parents), merges, means)


@kernel
def _queue_keys(cosine_bits: Rows) -> Words:
    """Keys that sort edges best first, then by number. Positive floats sort as their bits do."""
    keys = np.empty(len(cosine_bits), np.uint64)
    for edge in range(len(keys)):
        keys[edge] = (2**31 - 1 - max(cosine_bits[edge], 0)) << 32 | edge
    return keys


@kernel
def _join_given(forest: _Forest, vectors: Floats, order: Ints, groups: Ints) -> None:
    roots = np.full(len(groups), -1)
    for row in order:
        root = roots[groups[row]]
        roots[groups[row]] = row if root < 0 else _join(forest, vectors, root, row)


@kernel
def _merge(
    forest: _Forest, vectors: Floats, pairs: Rows, cosines: Floats, queue: Words, threshold: float
) -> tuple[Rows, Floats]:
    """Take edges best first; one whose groups' mean is lower waits until that mean is the best.

    A merged group is never closer to a third than both of its parts were, so an edge's place in
    the queue is an upper bound, and the first edge that lives up to its place is the best merge.
    """
    parents, sizes, slots, means, _, heads, cells = forest
    merges, merged_at = np.empty((len(parents), 2), np.int32), np.empty(len(parents), np.float32)
    waiting = [(np.float32(0), np.int64(0)) for _ in range(0)]  # A heap of (minus the mean, edge).
    memo = np.full((min(_MEMO, len(queue) + 1), 2), -1)
    place = count = 0
    while place < len(queue) or waiting:
        edge = np.int64(queue[place] & _EDGE) if place < len(queue) else np.int64(-1)
        fresh = edge >= 0 and (len(waiting) == 0 or cosines[edge] >= -waiting[0][0])
        if fresh:
            place, bound = place + 1, cosines[edge]
        else:
            bound, edge = heapq.heappop(waiting)
            bound = -bound
        a, b = _root(parents, pairs[edge, 0]), _root(parents, pairs[edge, 1])
        if a == b:
            continue
        size = sizes[a] + sizes[b]
        # Many edges join the same two groups, and one is enough. Roots and size identify them.
        couple = min(a, b) * len(parents) + max(a, b)
        line = (couple ^ couple >> 17) % len(memo)
        if fresh and memo[line, 0] == couple and memo[line, 1] == size:
            continue
        memo[line, 0], memo[line, 1] = couple, size
        mean = cosines[edge] if size == 2 else _mean_cosine(vectors, means, slots, a, b)
        if mean < threshold or opposed(heads, cells, a, b):
            continue
        if mean < bound and size <= PATIENT_ROWS:
            heapq.heappush(waiting, (np.float32(-mean), edge))
            continue
        _join(forest, vectors, a, b)
        merges[count, 0], merges[count, 1], merged_at[count] = pairs[edge, 0], pairs[edge, 1], mean
        count += 1
    for row in range(len(parents)):
        parents[row] = _root(parents, row)
    return merges[:count].copy(), np.minimum(merged_at[:count], np.float32(1))


@kernel
def _root(parents: Rows, row: int) -> int:
    while parents[row] != row:
        parents[row] = parents[parents[row]]
        row = parents[row]
    return row


@kernel
def _mean_cosine(vectors: Floats, means: Floats, slots: Rows, a: int, b: int) -> np.float32:
    if slots[a] < 0:
        a, b = b, a
    if slots[a] < 0:
        return dot(vectors, a, vectors, b)
    if slots[b] < 0:
        return dot(means, slots[a], vectors, b)
    return dot(means, slots[a], means, slots[b])


@kernel
def _join(forest: _Forest, vectors: Floats, a: int, b: int) -> int:
    """Merge the groups with roots `a` and `b`, and return the new root."""
    parents, sizes, slots, means, used, heads, cells = forest
    if sizes[a] < sizes[b]:
        a, b = b, a
    parents[b] = a
    inherit(heads, cells, a, b)
    if sizes[b]:
        mine = vectors[a] if slots[a] < 0 else means[slots[a]]
        theirs = vectors[b] if slots[b] < 0 else means[slots[b]]
        if slots[a] < 0:
            slots[a] = used[0]
            used[0] += 1
        sizes[a] += sizes[b]
        # Means, not sums: a float32 sum of a million equal rows would drift.
        share, merged = np.float32(sizes[b] / sizes[a]), means[slots[a]]
        for k in range(len(merged)):
            merged[k] = mine[k] + share * (theirs[k] - mine[k])
    return a
