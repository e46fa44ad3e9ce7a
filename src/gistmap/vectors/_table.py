"""A table of word vectors."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import UsageError
from gistmap.records import StrPath


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors:
    """Row i of the (n, k) `matrix` is the vector of `words[i]`. Common words tend to come first.

    `vectors[term]` and `term in vectors` look a term up as `find` does.
    """

    words: Sequence[str]
    matrix: NDArray[np.float32]

    def __post_init__(self) -> None:
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words):
            raise UsageError(
                f"{len(self.words):,} words need a matrix with one row each, "
                f"not one of shape {self.matrix.shape}."
            )

    def find(self, terms: Iterable[str]) -> NDArray[np.int64]:
        """The row of each term, or -1.

        Tries the exact spelling, then underscores for spaces, then any case. Of several rows
        that match equally well, the first wins.
        """
        return np.fromiter(map(self._row, terms), np.int64)

    def save(self, path: StrPath) -> None:
        """Write .txt (GloVe), .vec (word2vec text), .bin, any of these plus .gz, or .gmvec."""
        from gistmap.vectors._files.saving import save_vectors

        save_vectors(self, path)

    def __getitem__(self, term: str) -> NDArray[np.float32]:
        if (row := self._row(term)) < 0:
            raise KeyError(term)
        return self.matrix[row, :]

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and self._row(term) >= 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<WordVectors: {len(self):,} words, {self.matrix.shape[1]} dimensions>"

    def _row(self, term: str) -> int:
        row = self._exact.get(term)
        if row is None:
            row = self._exact.get(term.replace(" ", "_"))
        return self._folded.get(_fold(term), -1) if row is None else row

    @cached_property
    def _exact(self) -> dict[str, int]:
        return _first_rows(self.words)

    @cached_property
    def _folded(self) -> dict[str, int]:
        folded = [_fold(word) for word in self.words]
        return self._exact if folded == self.words else _first_rows(folded)


def _fold(term: str) -> str:
    return term.lower().replace(" ", "_")  # Not casefold, which would take Maße for Masse.


def _first_rows(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(words), reversed(range(len(words))), strict=True))
