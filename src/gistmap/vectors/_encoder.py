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
