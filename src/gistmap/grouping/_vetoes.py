"""Holds ready-made joins to cannot-link marks, which average link observes by itself."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from gistmap.grouping._kernels import Ints
from gistmap.grouping._marks import Marks
from gistmap.grouping._result import Joins


def permitted(joins: Sequence[Joins], groups: Ints, marks: Marks) -> list[Joins]:
    """The joins, less those that would bring two sides of an axis into one group.

    Earlier joins win, and within one reason the greater cosine. `groups` is what all of them would
    make, so that only the few groups with a mark are gone through pair by pair.
    """
    marked = np.isin(groups, groups[marks.rows])
    sets = DisjointSet(np.flatnonzero(marked).tolist())
    sides: dict[int, dict[int, int]] = defaultdict(dict)
    for row, axis, side in np.column_stack(marks).tolist():
        sides[row][axis] = side

    def join(a: int, b: int) -> bool:
        mine, theirs = sides[sets[a]], sides[sets[b]]
        if any(mine.get(axis, side) != side for axis, side in theirs.items()):
            return False
        sets.merge(a, b)
        sides[sets[a]] = mine | theirs
        return True

    allowed = []
    for reason, pairs, cosines in joins:
        kept = ~marked[pairs[:, 0]]
        doubtful = np.flatnonzero(~kept)
        if cosines is not None:
            doubtful = doubtful[np.argsort(-cosines[doubtful], kind="stable")]
        kept[doubtful] = [join(a, b) for a, b in pairs[doubtful].tolist()]
        allowed.append(Joins(reason, pairs[kept], None if cosines is None else cosines[kept]))
    return allowed
