"""What a lexicon of any format becomes: layers of neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Pairs = NDArray[np.int32]


def _no_pairs() -> Pairs:
    return np.empty((0, 2), np.int32)


@dataclass(frozen=True, slots=True, eq=False)
class Layer:
    """Who is whose neighbour, at one level of closeness. Numbers index `terms`."""

    name: str
    terms: Sequence[str] = field(repr=False)
    """Distinct, in the lexicon's own case, with spaces between words."""
    links: Pairs = field(default_factory=_no_pairs, repr=False)
    """Distinct (term, neighbour) rows. A mutual link is there both ways."""
    classes: Pairs = field(default_factory=_no_pairs, repr=False)
    """Distinct (class, term) rows. All in a class are neighbours, without being listed in pairs."""
    synonyms: bool = False
    """Whether neighbours are names of one thing, and not merely related."""
    weight: float = 1.0
    """Its share of the weight that is given to its lexicon."""


@dataclass(frozen=True, slots=True, eq=False)
class Lexicon:
    """The layers of one source, finest first, and its opposites if it has any."""

    name: str
    layers: Sequence[Layer]
    antonyms: Layer | None = None


def distinct_pairs(pairs: Pairs) -> Pairs:
    """Sorted. One integer a pair sorts many times faster than `np.unique(axis=0)`."""
    keys = np.sort(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1])
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32)
