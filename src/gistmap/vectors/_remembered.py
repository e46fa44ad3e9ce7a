"""An encoder that encodes each text once, ever."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gistmap.progress import Progress, silent
from gistmap.storage import Cache
from gistmap.vectors._encoder import Encoder

_AT_ONCE = 8192  # What an interrupted run loses at most.


class Remembered:
    """Keeps vectors on one shelf of the cache, and opens the encoder only if one is missing."""

    def __init__(self, open_encoder: Callable[[], Encoder], store: Cache, shelf: str) -> None:
        self._open_encoder, self._store, self._shelf = cache(open_encoder), store, shelf

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        if not phrases:
            return self.encode(["a"])[:0]
        keys = [phrase.encode(errors="replace") for phrase in phrases]
        known = self._store.get(self._shelf, keys)
        missing = [key for key in dict.fromkeys(keys) if key not in known]
        for at in range(0, len(missing), _AT_ONCE):
            some = missing[at : at + _AT_ONCE]

            def overall(stage: str, done: int, _: int, before: int = at) -> None:
                progress(stage, before + done, len(missing))

            vectors = self._open_encoder().encode([key.decode() for key in some], overall)
            fresh = {key: vector.tobytes() for key, vector in zip(some, vectors, strict=True)}
            self._store.put(self._shelf, fresh)
            known |= fresh
        joined = bytearray().join(map(known.__getitem__, keys))
        return np.frombuffer(joined, np.float32).reshape(len(keys), -1)
