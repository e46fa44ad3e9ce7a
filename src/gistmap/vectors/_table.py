"""A table of word vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class WordVectors:
    """Row i of the (n, k) `matrix` is the vector of `words[i]`. Common words tend to come first."""

    words: Sequence[str] = field(repr=False)
    matrix: NDArray[np.float32] = field(repr=False)
