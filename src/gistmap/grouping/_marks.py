"""Cannot-link constraints that hold for whole groups."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gistmap.grouping._kernels import Ints
from gistmap.support.compiling import kernel

_AXIS, _SIDE, _NEXT = range(3)
_END = -1


class Marks(NamedTuple):
    """The sides that rows take. Groups that hold different sides of one axis never merge.

    Three (m,) arrays: row `rows[i]` takes side `sides[i]` of axis `axes[i]`. "Public school" and
    "private school" might take sides 0 and 1 of axis 7; plain "school" may then join only one.
    """

    rows: Ints
    axes: Ints
    sides: Ints

    @classmethod
    def of(cls, triples: Iterable[tuple[int, int, int]] = ()) -> "Marks":
        """Collect (row, axis, side) triples."""
        return cls(*np.array(list(triples), np.int64).reshape(-1, 3).T)


def mark_lists(marks: Marks, n: int) -> tuple[Ints, Ints]:
    """A linked list for each row: the (n,) heads, and (m, 3) cells of axis, side and next cell."""
    order = np.argsort(marks.rows, kind="stable")
    rows, axes, sides = (np.asarray(column, np.int64)[order] for column in marks)
    last = np.diff(rows, append=n) != 0
    following = np.where(last, _END, np.arange(1, len(rows) + 1))
    heads = np.full(n, _END, np.int64)
    marked, first = np.unique(rows, return_index=True)
    heads[marked] = first
    return heads, np.column_stack([axes, sides, following])


@kernel
def opposed(heads: Ints, cells: Ints, a: int, b: int) -> bool:
    """Whether groups `a` and `b` hold different sides of some axis."""
    mine = heads[a]
    while mine != _END:
        theirs = heads[b]
        while theirs != _END:
            same_axis = cells[mine, _AXIS] == cells[theirs, _AXIS]
            if same_axis and cells[mine, _SIDE] != cells[theirs, _SIDE]:
                return True
            theirs = cells[theirs, _NEXT]
        mine = cells[mine, _NEXT]
    return False


@kernel
def inherit(heads: Ints, cells: Ints, a: int, b: int) -> None:
    """Move to group `a` those marks of `b` that it lacks, so that lists stay short."""
    theirs = heads[b]
    while theirs != _END:
        axis, side, following = cells[theirs]
        mine = heads[a]
        while mine != _END and (cells[mine, _AXIS] != axis or cells[mine, _SIDE] != side):
            mine = cells[mine, _NEXT]
        if mine == _END:
            cells[theirs, _NEXT], heads[a] = heads[a], theirs
        theirs = following
