"""What grouping found, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gistmap.grouping._distinct import Distinct, first_of_each
from gistmap.grouping._kernels import Floats, Ints
from gistmap.grouping._names import label_costs
from gistmap.grouping._rows import renumber


class Merge(NamedTuple):
    """Two phrases whose groups were joined. `cosine` is None where vectors played no part."""

    phrase: str
    other: str
    reason: str
    cosine: float | None


class Joins(NamedTuple):
    """(m, 2) entries joined for one reason, and their (m,) cosines if they have any."""

    reason: str
    pairs: Ints
    cosines: Floats | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Grouping:
    """`groups[r]` is the group of row r, and `labels[g]` the commonest phrase of group g.

    Groups are numbered from 0 in the order of their first rows.
    """

    groups: Ints
    labels: list[str] = field(repr=False)
    _phrases: Sequence[str] = field(repr=False)
    _distinct: Distinct = field(repr=False)
    _joins: Sequence[Joins] = field(repr=False)

    def merges(self) -> list[Merge]:
        """Every merge of two different spellings, the weakest first."""
        names, entries = self._distinct.spellings, self._distinct.of_row.tolist()
        found = [
            Merge(names[entry], phrase, "lemma", None)
            for entry, phrase in set(zip(entries, self._phrases, strict=True))
            if phrase != names[entry] and phrase.strip()
        ]
        for reason, pairs, cosines in self._joins:
            values = [None] * len(pairs) if cosines is None else cosines.tolist()
            for (a, b), cosine in zip(pairs.tolist(), values, strict=True):
                found.append(Merge(names[a], names[b], reason, cosine and round(cosine, 4)))
        return sorted(found, key=lambda merge: (merge.cosine is None, merge.cosine or 0, merge[:3]))


def leaders(distinct: Distinct, groups: Ints) -> Ints:
    """The entry that names each of the groups numbered from 0: the commonest, then the plainest."""
    return first_of_each(groups, -distinct.counts, label_costs(distinct.spellings))


def gather(
    phrases: Sequence[str], distinct: Distinct, groups: Ints, joins: Sequence[Joins]
) -> Grouping:
    """From the groups of entries, numbered from 0, to those of rows. Blank rows each stay alone."""
    of_row = groups[distinct.of_row]
    blank = np.array([not key for key in distinct.keys], bool)[distinct.of_row]
    numbers = renumber(np.where(blank, -1 - np.arange(len(of_row)), of_row))
    first_rows = np.unique(numbers, return_index=True)[1]
    labels = [distinct.spellings[e] for e in leaders(distinct, groups)[of_row[first_rows]].tolist()]
    return Grouping(numbers, labels, phrases, distinct, joins)
