"""The rows that a reader has gathered, and what was odd about them."""

import logging
import re
from collections import Counter

import numpy as np

from gistmap.errors import InputError
from gistmap.vectors._table import WordVectors

log = logging.getLogger(__name__)

INVALID = re.compile("[\ud800-\udfff]")
"""What stands in a word for a byte that was not UTF-8 (Python's "surrogateescape")."""


class Rows:
    """Grows with the rows really read, so a header cannot make us allocate anything."""

    def __init__(self, name: str, width: int) -> None:
        self.name = name
        self.width = width
        self.words: list[str] = []
        self.oddities: Counter[str] = Counter()
        self._values = bytearray()  # A large one grows in place, and NumPy can adopt it.

    def __len__(self) -> int:
        return len(self.words)

    def add(self, words: bytes, values: bytes | memoryview) -> None:
        """Append words, each ended by a line feed, and their little-endian float32 values."""
        try:
            self.words += words.decode().split("\n")[:-1]
        except UnicodeDecodeError:
            escaped = words.decode(errors="surrogateescape").split("\n")[:-1]
            self.oddities["words with invalid UTF-8"] += sum(
                1 for word in escaped if INVALID.search(word)
            )
            self.words += escaped
        self._values += values

    def finish(self, promised: int | None) -> WordVectors:
        """The table, after one warning that counts all its oddities."""
        if not self.words:
            raise InputError(f"{self.name}: holds no vectors; check that it is the right file.")
        self.oddities["repeated words"] = len(self) - len(set(self.words))
        if promised is not None:
            self.oddities["rows beyond the header's count"] = len(self) - promised
        if counts := [f"{what}: {count:,}" for what, count in (+self.oddities).items()]:
            log.warning("%s: kept all %s rows (%s)", self.name, f"{len(self):,}", "; ".join(counts))
        matrix = np.frombuffer(self._values, "<f4").reshape(len(self), self.width)
        return WordVectors(self.words, matrix)
