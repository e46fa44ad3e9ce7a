"""Structural fitting for phrases, which encodes only the terms next to those it is given."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gistmap.progress import Progress, silent
from gistmap.support.rows import normalise
from gistmap.vectors._encoder import Encoder

Lookup = Callable[[str], Iterable[tuple[float, Sequence[str]]]]
"""A phrase's neighbours in each layer, with the layer's weight."""


class Fitted:
    """One step of the joint method: a vector gains the mean of its neighbours in each layer.

    The neighbours' own vectors stay as they are, so a phrase's vector never depends on its company.
    """

    def __init__(self, encoder: Encoder, lookups: Sequence[Lookup]) -> None:
        self._encoder, self._lookups = encoder, lookups

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows, ends, columns, shares = [], [0], [], []
        for row, phrase in enumerate(phrases):
            for lookup in self._lookups:
                for weight, terms in lookup(phrase):
                    columns += [numbers[term] for term in terms]
                    shares += [weight / len(terms) for _ in terms]
            if len(columns) > ends[-1]:
                rows.append(row)
                ends.append(len(columns))
        pulls = sparse.csr_array((shares, columns, ends), (len(rows), len(numbers)), np.float32)
        pulled = pulls @ self._encoder.encode(list(numbers), progress)
        vectors = self._encoder.encode(phrases, progress)
        own = vectors[rows]
        # A phrase that has no vector of its own is not given one.
        vectors[rows] = normalise(own + pulled * own.any(axis=1, keepdims=True))
        return vectors
