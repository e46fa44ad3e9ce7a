"""Equal lemmas first: from rows of text to the distinct phrases among them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gistmap.english.lemmas import lemma_key
from gistmap.grouping._kernels import Ints
from gistmap.grouping._names import label_costs


@dataclass(frozen=True, slots=True)
class Distinct:
    """One entry for each lemma key in each scope, in sorted order, so that row order is forgotten.

    An entry goes by its commonest spelling. Row r belongs to entry `of_row[r]`.
    """

    keys: Sequence[str]
    spellings: Sequence[str]
    scopes: Ints
    counts: Ints
    of_row: Ints

    @classmethod
    def given(cls, keys: Sequence[str], spellings: Sequence[str]) -> "Distinct":
        """From keys that are distinct and sorted already."""
        entries = np.arange(len(keys))
        return cls(keys, spellings, np.zeros_like(entries), np.ones_like(entries), entries)

    @classmethod
    def of(cls, phrases: Sequence[str], within: Sequence[Hashable] | None = None) -> "Distinct":
        texts, text_of_row = _numbered(phrases)
        keys, key_of_text = _numbered([lemma_key(text) for text in texts])
        scope_of_row = 0 if within is None else _numbered([str(scope) for scope in within])[1]
        entries, of_row = np.unique(
            scope_of_row * len(keys) + key_of_text[text_of_row], return_inverse=True
        )
        scopes, entry_keys = np.divmod(entries, max(len(keys), 1))
        uses, times = np.unique(of_row * len(texts) + text_of_row, return_counts=True)
        entry, text = np.divmod(uses, max(len(texts), 1))
        best = text[first_of_each(entry, -times, label_costs(texts)[text])]
        return cls(
            [keys[at] for at in entry_keys.tolist()],
            [texts[at] for at in best.tolist()],
            scopes,
            np.bincount(of_row),
            of_row,
        )


def first_of_each(owners: Ints, *preferences: Any) -> Ints:
    """For each owner in turn, the index of its item that sorts first by the preferences."""
    order = np.lexsort([*reversed(preferences), owners])
    return np.compress(np.diff(owners[order], prepend=-1), order)


def _numbered(values: Sequence[str]) -> tuple[list[str], Ints]:
    distinct = sorted(dict.fromkeys(values))
    numbers = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(numbers.__getitem__, values), np.int64, len(values))
