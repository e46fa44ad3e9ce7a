"""Who is whose neighbour among the rows of a matrix, and the means over those neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from gistmap.support.rows import Matrix

Numbers = NDArray[np.integer[Any]]
Weight = float | NDArray[np.float32]
"""The same for all rows, or one for each."""

_STRIP = 1 << 24  # Numbers in one strip of columns: 64 MB.


@dataclass(frozen=True, slots=True, eq=False)
class Graph:
    """One layer over n rows. Its adjacency matrix, never formed, is `links + classes.T @ classes`.

    A class of a million rows thus costs a million entries. Two rows count as neighbours once for
    a link and once for each class that they share.
    """

    links: sparse.csr_array
    """(n, n). Negative entries take back what the classes imply, such as a row's link to itself."""
    classes: sparse.csr_array
    """(c, n), with a 1 for each member."""

    @classmethod
    def of(cls, n: int, links: Numbers | None = None, classes: Numbers | None = None) -> "Graph":
        """From (row, neighbour) and (class, row) pairs. Repeats and self-links are dropped."""
        none = np.empty((0, 2), np.int32)
        links, classes = none if links is None else links, none if classes is None else classes
        members = _indicator(classes, (int(classes[:, 0].max(initial=-1)) + 1, n))
        members = members[np.diff(members.indptr) > 1]
        listed = _indicator(links[links[:, 0] != links[:, 1]], (n, n))
        return cls(listed - sparse.diags_array(members.sum(axis=0), format="csr"), members)

    def degrees(self) -> NDArray[np.float32]:
        """How many neighbours each row has."""
        sizes = np.diff(self.classes.indptr).astype(np.float64)
        return np.asarray(self.links.sum(axis=1) + self.classes.T @ sizes, np.float32)

    def without(self, other: "Graph") -> "Graph":
        """This graph, with no edge either way between two rows that `other` joins."""
        banned = other.links + other.classes.T @ other.classes
        i, j = (banned + banned.T).nonzero()
        if not len(i):
            return self
        memberships = self.classes.T.tocsr()
        counts = self.links[i, j] + memberships[i].multiply(memberships[j]).sum(axis=1)
        return Graph(self.links - sparse.csr_array((counts, (i, j)), banned.shape), self.classes)


class Pull:
    """The linear map from vectors to Σ weight × (mean of a row's neighbours), over some graphs.

    It takes and gives only `rows`, in that order: those that have a neighbour or are one.
    """

    def __init__(self, graphs: Sequence[Graph], weights: Sequence[Weight]) -> None:
        links, spreads = [], []
        for graph, weight in zip(graphs, weights, strict=True):
            degrees = graph.degrees()
            shares = np.divide(weight, degrees, out=np.zeros_like(degrees), where=degrees > 0)
            scale = sparse.diags_array(shares, format="csr")
            links.append(scale @ graph.links)
            spreads.append(scale @ graph.classes.T)
        direct = sum(links[1:], links[0])
        gather = sparse.vstack([graph.classes for graph in graphs], format="csr")
        used = np.diff(direct.indptr) > 0
        used[direct.indices] = used[gather.indices] = True
        # With neighbours near each other in memory, a product takes half the time.
        order = reverse_cuthill_mckee(direct, symmetric_mode=True)
        self.rows = order[used[order]]
        self._direct = direct[self.rows][:, self.rows]
        self._gather = gather[:, self.rows]
        self._spread = sparse.hstack(spreads, format="csr")[self.rows]

    def __call__(self, vectors: Matrix) -> Matrix:
        vectors = np.ascontiguousarray(vectors)
        pulled: Matrix = self._direct @ vectors
        if self._gather.nnz:
            pulled += self._spread @ (self._gather @ vectors)
        return pulled

    def strips(self, width: int) -> Iterator[slice]:
        """Columns do not mix, so a few at a time give the same result in far less memory."""
        step = max(8, _STRIP // max(1, *self._gather.shape))
        return (slice(start, start + step) for start in range(0, width, step))


def _indicator(pairs: Numbers, shape: tuple[int, int]) -> sparse.csr_array:
    matrix = sparse.csr_array((np.ones(len(pairs), np.float32), tuple(pairs.T)), shape)
    matrix.data[:] = 1
    return matrix
