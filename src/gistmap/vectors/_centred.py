"""MiniLM's vectors, less what all English words have in common."""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from gistmap.progress import Progress, silent
from gistmap.support.rows import blocks, normalise
from gistmap.vectors._encoder import Encoder


class Centred:
    """Subtracts the mean of common words and damps their strongest directions.

    Both are fixed (`training/centring.py`), so a phrase's vector never depends on its company.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        with files(__package__).joinpath("centring.npy").open("rb") as file:
            stored = np.load(file).astype(np.float64)
        self._centre, self._damping = stored[0], stored[1:]

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        vectors = self._encoder.encode([phrase.lower() for phrase in phrases], progress)
        # In float64, so that how BLAS splits the product does not show in float32.
        for block in blocks(vectors):
            block[:] = (block - self._centre) @ self._damping
        return normalise(vectors)
