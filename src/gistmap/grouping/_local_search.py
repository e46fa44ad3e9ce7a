"""From scores for all pairs to a partition that agrees with them (after Falke et al., 2017).

A forest is `parents`, with -1 for a root, and an `order` in which parents precede their children.
A link goes by the number of its child.
"""

import numpy as np
from numpy.typing import NDArray

from gistmap.grouping._kernels import Floats, Ints
from gistmap.support.compiling import kernel

Sums = NDArray[np.float64]

_NOISE = 1e-9  # A running total may drift this far from a true zero.


def local_search(gains: Floats) -> Ints:
    """Return (n,) labels whose groups hold a high total of the symmetric (n, n) `gains`.

    The search starts from the transitive closure of the pairs whose gain is not negative, held
    together by its strongest links. Each step removes the link whose loss raises the total most.
    The result is a local optimum: the best partition is NP-hard to find.

    The original takes O(n⁴) time at worst. This takes O(n²), since each link keeps its load: the
    total gain of the pairs that are joined through it.
    """
    order, parents = _strongest_forest(gains)
    _prune(gains, order, parents)
    return _roots(order, parents)


@kernel
def _strongest_forest(gains: Floats) -> tuple[Ints, Ints]:
    """Prim's algorithm, less the negative links: the order and the parents."""
    n = len(gains)
    order, parents = np.empty(n, np.int64), np.full(n, -1, np.int64)
    strengths, waiting = np.full(n, -np.inf, np.float32), np.ones(n, np.bool_)
    node = 0
    for step in range(n):
        order[step], waiting[node] = node, False
        nearest = -1
        for other in range(n):
            if waiting[other]:
                gain = gains[node, other]
                if gain >= 0 and gain > strengths[other]:
                    strengths[other], parents[other] = gain, node
                if nearest < 0 or strengths[other] > strengths[nearest]:
                    nearest = other
        node = nearest
    return order, parents


def _prune(gains: Floats, order: Ints, parents: Ints) -> None:
    """Remove links from `parents` until none has a negative load."""
    loads = np.zeros(len(gains))
    roots = _roots(order, parents)
    for node in order:
        halves = gains[node] * np.where(roots == roots[node], 0.5, 0)  # A pair has two ends.
        _route(order, parents, node, halves, loads)

    while loads.min(where=parents >= 0, initial=0) < -_NOISE:
        child = int(np.where(parents >= 0, loads, 0).argmin())
        parent, parents[child] = int(parents[child]), -1
        roots = _roots(order, parents)
        below, above = np.flatnonzero(roots == child), np.flatnonzero(roots == roots[parent])
        # Every pair now parted was joined through the two ends of the link.
        _route(order, parents, child, -_totals(gains, below, above), loads)
        _route(order, parents, parent, -_totals(gains, above, below), loads)


@kernel
def _totals(gains: Floats, rows: Ints, columns: Ints) -> Sums:
    """(n,): the sum over `columns` for each of `rows`, and zero for the rest."""
    totals = np.zeros(len(gains))
    for row in rows:
        for column in columns:
            totals[row] += gains[row, column]
    return totals


@kernel
def _route(order: Ints, parents: Ints, source: int, amounts: Sums, loads: Sums) -> None:
    """Add each node's amount to every link between it and `source`. Overwrites `amounts`."""
    total = amounts.sum()
    for node in order[::-1]:
        if parents[node] >= 0:
            amounts[parents[node]] += amounts[node]
    # A link carries what lies below it; above the source, it carries all the rest.
    while source >= 0:
        amounts[source] = total - amounts[source]
        source = parents[source]
    loads += amounts


@kernel
def _roots(order: Ints, parents: Ints) -> Ints:
    roots = np.empty_like(parents)
    for node in order:
        roots[node] = node if parents[node] < 0 else roots[parents[node]]
    return roots
