"""What grouping asks of a source of vectors."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gistmap.progress import Progress, silent


class Encoder(Protocol):
    """Anything that turns phrases into vectors."""

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        """Return (n, k) unit rows; a phrase that has no vector gets a row of zeros."""
        ...


def normalise(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scale the rows to unit length in place. Rows of zeros stay so."""
    norms = np.sqrt(np.einsum("nk,nk->n", vectors, vectors))
    vectors /= np.where(norms > 0, norms, 1)[:, None]
    return vectors
