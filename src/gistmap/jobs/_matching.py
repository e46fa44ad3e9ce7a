"""Finding a lexicon's terms among the rows of a vector table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gistmap.fitting import Graph
from gistmap.lexicons import Layer
from gistmap.support.rows import normalise
from gistmap.vectors import WordVectors

_NAMED = 5


@dataclass(frozen=True, slots=True)
class Coverage:
    """How much of one layer the vectors cover."""

    layer: str
    terms: int
    """The terms that the layer links or classes."""
    found: int
    """Those with a row in the table."""
    composed: int
    """Those with no row, but with one for each of their words."""
    rows: int
    """The table's rows that have a neighbour in this layer."""
    missing: tuple[str, ...] = field(repr=False)
    """The terms that are neither found nor composed."""

    def __str__(self) -> str:
        share = self.found / max(self.terms, 1)
        composed = f", and {self.composed:,} more by their words" if self.composed else ""
        some = ", ".join(self.missing[:_NAMED]) + "..." * (len(self.missing) > _NAMED)
        return (
            f"{self.layer}: the vectors cover {self.found:,} of {self.terms:,} terms "
            f"({share:.0%}){composed}; rows with a neighbour: {self.rows:,}"
        ) + (some and f"; missing: {some}")


class Matching:
    """A row for each term of some layers.

    A term of several words that the table lacks gets an extra row after the table's own, the mean
    of its words, so that it can serve as a neighbour. Zero rows say nothing, and match no term.
    """

    def __init__(self, vectors: WordVectors, layers: Sequence[Layer]) -> None:
        self._present = np.asarray(vectors.matrix.any(axis=1))
        self._extra: dict[tuple[int, ...], int] = {}
        # The layers of one lexicon tend to share their list of terms.
        term_lists = {id(layer.terms): layer.terms for layer in layers}
        self._rows = {key: self._match(vectors, terms) for key, terms in term_lists.items()}

    @property
    def size(self) -> int:
        """The table's rows and the extra ones."""
        return len(self._present) + len(self._extra)

    def graph(self, layer: Layer) -> Graph:
        """The layer in row numbers, less the terms that have no vector."""
        rows = self._rows[id(layer.terms)]
        links = rows[layer.links]
        classes = np.column_stack([layer.classes[:, 0], rows[layer.classes[:, 1]]])
        known = (links[:, 0] >= 0) & (links[:, 1] >= 0)
        return Graph.of(self.size, links.compress(known, axis=0), classes[classes[:, 1] >= 0])

    def coverage(self, layer: Layer, graph: Graph) -> Coverage:
        """What became of `layer` on its way to `graph`."""
        mentioned = np.zeros(len(layer.terms), bool)
        mentioned[layer.links] = mentioned[layer.classes[:, 1]] = True
        rows, own = self._rows[id(layer.terms)][mentioned], len(self._present)
        composed = int((rows >= own).sum())
        found = int((rows >= 0).sum()) - composed
        linked = int((graph.degrees()[:own] > 0).sum())
        missing = tuple(layer.terms[at] for at in np.flatnonzero(mentioned)[rows < 0].tolist())
        return Coverage(layer.name, len(rows), found, composed, linked, missing)

    def compose(self, matrix: NDArray[np.float32]) -> None:
        """Fill the extra rows of the (size, k) `matrix` from the rows above them."""
        for words, row in self._extra.items():
            matrix[row] = matrix.take(words, axis=0).sum(axis=0)
        normalise(matrix[len(self._present) :])

    def _match(self, vectors: WordVectors, terms: Sequence[str]) -> NDArray[np.int32]:
        rows = self._find(vectors, terms)
        phrases = {
            i: terms[i].split() for i in np.flatnonzero(rows < 0).tolist() if " " in terms[i]
        }
        found = iter(self._find(vectors, list(chain.from_iterable(phrases.values()))).tolist())
        for i, words in phrases.items():
            parts = tuple(next(found) for _ in words)
            if min(parts, default=-1) >= 0:
                rows[i] = self._extra.setdefault(parts, self.size)
        return rows

    def _find(self, vectors: WordVectors, terms: Sequence[str]) -> NDArray[np.int32]:
        rows = np.array(vectors.find(terms), np.int32)
        rows[~self._present[rows]] = -1
        return rows
