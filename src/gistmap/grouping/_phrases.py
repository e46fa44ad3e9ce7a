"""Groups distinct phrases by any method, and keeps the reason for each merge."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from gistmap.grouping._acronyms import defined_names, definitions_in, guessed_pairs
from gistmap.grouping._distinct import Distinct
from gistmap.grouping._guards import guard
from gistmap.grouping._kernels import Floats, Ints
from gistmap.grouping._marks import Marks
from gistmap.grouping._methods import link, partition
from gistmap.grouping._pairwise import group_pairwise
from gistmap.grouping._result import Joins, leaders
from gistmap.grouping._rows import renumber
from gistmap.grouping._vetoes import permitted
from gistmap.lexicons import load_wordnet

_PAIRS_AT_ONCE = 1 << 14


def link_phrases(
    distinct: Distinct,
    vectors: Floats,
    threshold: float,
    *,
    guards: bool = True,
    modifiers_apart: bool = False,
    given: Sequence[Joins] = (),
    apart: Marks | None = None,
    definitions: Iterable[tuple[str, str]] = (),
    **parameters: Any,
) -> tuple[Ints, list[Joins]]:
    """`lsh-link`: from what is `given`, join acronyms, then link what the guards allow.

    With `modifiers_apart`, vectors never join phrases that differ before their last word: no
    threshold tells "federal loans" from "loans", or from "private loans". Nothing at all joins
    the sides of `apart`, whose axes must be negative, as those of the guards are not.
    """
    kinds, marks = distinct.scopes, None
    if modifiers_apart:
        modifiers = [key.rpartition(" ")[0] for key in distinct.keys]
        kinds = kinds * len(kinds) + np.unique(modifiers, return_inverse=True)[1]
    if guards:
        guarded, marks = guard(distinct.keys, distinct.spellings, load_wordnet().antonyms())
        kinds = kinds * (guarded.max(initial=0) + 1) + guarded
        names = defined_names([*definitions, *definitions_in(distinct.spellings)])
        given = [*given, named_alike(distinct, names, "definition")]
        settled = {entry for joins in given for entry in joins.pairs.ravel().tolist()}
        guessed = _pairs(p for p in guessed_pairs(distinct, vectors) if p[1] not in settled)
        given = [*given, Joins("acronym", guessed, _cosines(vectors, guessed))]
    if apart is not None:
        given = keep_apart(len(kinds), given, apart)
        marks = Marks(*np.hstack([marks or Marks.of(), apart]))
    start = close(len(kinds), given)
    found = link(vectors, threshold, start=start, kinds=kinds, marks=marks, **parameters)
    return found.groups, [*given, Joins("cosine", found.merges.astype(np.int64), found.cosines)]


def partition_phrases(
    distinct: Distinct, vectors: Floats, method: str, threshold: float | None, **parameters: Any
) -> Joins:
    """One of the paper's methods, scope by scope. A member is listed against its group's name."""
    groups = np.zeros(len(distinct.keys), np.int64)
    starts = np.flatnonzero(np.diff(distinct.scopes, prepend=-1, append=-1))
    for scope in map(slice, starts[:-1], starts[1:]):
        if method.startswith("pairwise"):
            wordnet = load_wordnet() if method == "pairwise" else None
            found = group_pairwise(
                distinct.spellings[scope], vectors[scope], wordnet, threshold or 0.5
            )
        else:
            found = partition(vectors[scope], method, threshold, **parameters)
        groups[scope] = scope.start + found
    groups = renumber(groups)
    pairs = np.column_stack([leaders(distinct, groups)[groups], np.arange(len(groups))])
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    return Joins(method, pairs, _cosines(vectors, pairs))


def named_alike(distinct: Distinct, things: Mapping[str, Hashable], reason: str) -> Joins:
    """Joins the entries of a scope whose keys name the same thing."""
    first: dict[tuple[int, Hashable], int] = {}
    pairs = (
        (first.setdefault((distinct.scopes[entry], things[key]), entry), entry)
        for entry, key in enumerate(distinct.keys if things else ())
        if key in things
    )
    return Joins(reason, _pairs(pair for pair in pairs if pair[0] != pair[1]))


def close(n: int, joins: Sequence[Joins]) -> Ints:
    """The groups of n entries that these joins alone make."""
    a, b = np.concatenate([_pairs(()), *(join.pairs for join in joins)]).T
    graph = coo_array((np.ones(len(a)), (a, b)), (n, n))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def keep_apart(n: int, joins: Sequence[Joins], apart: Marks) -> list[Joins]:
    """The joins that these marks allow, the earlier ones first."""
    return permitted(joins, close(n, joins), apart)


def _pairs(pairs: Iterable[tuple[int, int]]) -> Ints:
    return np.array(list(pairs), np.int64).reshape(-1, 2)


def _cosines(vectors: Floats, pairs: Ints) -> Floats:
    cosines = np.empty(len(pairs), np.float32)
    for at in range(0, len(pairs), _PAIRS_AT_ONCE):
        a, b = vectors[pairs[at : at + _PAIRS_AT_ONCE].T]
        lengths = np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)
        cosines[at : at + len(a)] = np.einsum("nk,nk->n", a, b) / np.maximum(lengths, 1e-30)
    return cosines
