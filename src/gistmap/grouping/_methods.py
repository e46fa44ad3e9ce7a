"""The grouping methods: check the call, then join the kernels."""

import logging

import numpy as np
from numpy.typing import ArrayLike

from gistmap.errors import InputError, UsageError
from gistmap.grouping._buckets import find_neighbours
from gistmap.grouping._hashing import gaussian_hashes
from gistmap.grouping._kernels import Ints
from gistmap.grouping._linkage import Linkage, average_link
from gistmap.grouping._marks import Marks
from gistmap.grouping._planning import EXACT_ROWS
from gistmap.grouping._rows import renumber, unit_rows
from gistmap.grouping._threads import Pool
from gistmap.grouping._whispers import chinese_whispers
from gistmap.grouping._windows import window_pairs
from gistmap.progress import Progress, silent

_BITS = {"lsh": 17, "lsh-cw": 200}  # The paper's choices.
_DELTA = 0.89

log = logging.getLogger(__name__)


def partition(
    vectors: ArrayLike,
    method: str,
    threshold: float | None = None,
    *,
    bits: int | None = None,
    permutations: int = 20,
    window: int = 200,
    rounds: int = 20,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = silent,
) -> Ints:
    """Group the rows of the (n, k) `vectors` by cosine, and return their (n,) group numbers.

    Groups are numbered from 0 in order of first appearance. They depend neither on the order of
    the rows nor on `threads`. A row of zeros stays alone.

    `lsh-cw` is the method of Falke and Gurevych (2019), whose δ, d, q, b and ε are
    `threshold`, `bits`, `permutations`, `window` and `rounds`. Rows with equal hashes enter its
    search as one, so that duplicates cannot fill a window. `lsh` is their simpler method, which
    groups the rows whose hashes are equal; `bits` is its only parameter. `bits` defaults to 17
    for `lsh` and to 200 for `lsh-cw`.
    """
    if threshold is None:
        threshold = _DELTA
    if bits is None:
        bits = _BITS[method]
    _check_shares(threshold=threshold)
    _check_counts(
        bits=bits, permutations=permutations, window=window, rounds=rounds, threads=threads
    )
    rng = np.random.default_rng(seed)
    with Pool(threads) as pool:
        matrix, rows = unit_rows(vectors, pool)
        labels = -1 - np.arange(len(matrix))
        if len(rows):
            progress("Finding neighbours", 0, 1)
            hashes = gaussian_hashes(matrix, rows, bits, rng)
            whole = hashes.view(f"V{hashes[0].nbytes}").ravel()
            _, first, nodes, weights = np.unique(
                whole, return_index=True, return_inverse=True, return_counts=True
            )
            if method == "lsh-cw":
                distinct = hashes[first]
                pairs = window_pairs(distinct, threshold, bits, permutations, window, rng, pool)
                nodes = chinese_whispers(pairs, weights, rounds, rng)[nodes].astype(np.int64)
            labels[rows] = nodes
            progress("Finding neighbours", 1, 1)
    return renumber(labels)


def link(
    vectors: ArrayLike,
    threshold: float,
    *,
    start: ArrayLike | None = None,
    kinds: ArrayLike | None = None,
    marks: Marks | None = None,
    recall: float = 0.95,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = silent,
) -> Linkage:
    """Group the rows of the (n, k) `vectors` by average link, down to a mean cosine of `threshold`.

    Args:
        start: (n,) integers. Rows with equal numbers begin as one group, whatever else is said.
        kinds: (n,) integers. Only rows of equal kind merge, so a group has one kind unless `start`
            mixed them. Other kinds cost the search nothing.
        marks: Groups that hold different sides of one axis never merge.
        recall: The least share of neighbour pairs to find. At 1, and for up to 2,048 rows, every
            pair is compared.
    """
    _check_shares(threshold=threshold, recall=recall)
    _check_counts(threads=threads)
    rng = np.random.default_rng(seed)
    with Pool(threads) as pool:
        matrix, rows = unit_rows(vectors, pool)
        n = len(matrix)
        groups = _column("start", np.arange(n) if start is None else start, n)
        kinds = _column("kinds", np.zeros(n, np.int64) if kinds is None else kinds, n)
        marks = _checked_marks(marks or Marks.of(), n)

        passes, seekers = [], rows
        while True:
            pairs, cosines, crowded = find_neighbours(
                matrix, seekers, kinds, threshold, recall, rng, pool, progress
            )
            passes.append(average_link(matrix, rows, pairs, cosines, threshold, groups, marks))
            del pairs, cosines
            groups = passes[-1].groups
            # Rows in a dense clump see little beyond it, so one row of each such group looks again.
            seekers = crowded[np.sort(np.unique(groups[crowded], return_index=True)[1])]
            if len(seekers) < 2:
                break
            # A clump that did not shrink would not next time, unless it is searched exactly.
            if len(seekers) > max(len(crowded) / 2, EXACT_ROWS):
                log.warning(
                    "%d vectors lie too close together to compare them all, so some merges may be "
                    "missed; raise the threshold, or centre the vectors",
                    len(crowded),
                )
                break
    return Linkage(
        groups,
        np.concatenate([done.merges for done in passes]),
        np.concatenate([done.cosines for done in passes]),
    )


def _check_shares(**values: float) -> None:
    for name, value in values.items():
        if not 0 < value <= 1:
            raise UsageError(f"{name} must be above 0 and at most 1, not {value}")


def _check_counts(**values: int | None) -> None:
    for name, value in values.items():
        if value is not None and value < 1:
            raise UsageError(f"{name} must be at least 1, not {value}")


def _column(name: str, values: ArrayLike, n: int) -> Ints:
    column = np.asarray(values)
    if column.shape != (n,) or (n and column.dtype.kind not in "iub"):
        raise InputError(f"{name} must be {n} integers, not {column.dtype} of shape {column.shape}")
    return column.astype(np.int64)


def _checked_marks(marks: Marks, n: int) -> Marks:
    """Kernels do not check their indices, so this must."""
    marks = Marks(*(_column("each array of marks", part, len(marks.rows)) for part in marks))
    if ((marks.rows < 0) | (marks.rows >= n)).any():
        raise InputError(f"marks must name rows from 0 to {n - 1}")
    return marks
