"""Chooses a map's concepts and relations from the scored graph."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from gistmap.records import ConceptMap
from gistmap.selection._details import assemble
from gistmap.selection._features import Column
from gistmap.selection._graph import ConceptGraph, Pair
from gistmap.selection._implied import SHARE, implied_wordings
from gistmap.selection._labels import Wording, wordings_of
from gistmap.selection._pins import pinned_forest
from gistmap.selection._redundancy import one_cut_a_clause, without_shadows
from gistmap.selection._subgraph import Ration

RELATIONS_A_CONCEPT = 1.2

_EDGE_WEIGHT = 1.25
"""What a relation's quality is worth beside a concept's."""

_GOOD_ENOUGH = 0.25
_GOOD_ENOUGH_TO_ADD = 0.65
_FLOOR, _CEILING = 0.01, 0.05
_REACH = 200
_CROWDING = 0.03


def choose(graph: ConceptGraph, scores: Column, size: int | None) -> ConceptMap:
    """A connected map of `size` concepts, or of as many as the relations can join.

    With no size, the whole graph: every related pair of concepts, under its best label. Pinned
    concepts come before both the size and connectedness.
    """
    stated = {pair: wordings_of(graph, pair)[0] for pair in _within_reach(graph, scores, size)}
    if size is None:
        return assemble(graph, scores, stated, list(stated))
    scores = scores.copy()
    scores[list(graph.dropped)] = 0  # Or they would still overshadow others.
    values = _worth(without_shadows(graph, scores, size))
    wordings = _candidates(graph, one_cut_a_clause(stated, scores))
    edges = {pair: round(_EDGE_WEIGHT * w.quality, 5) for pair, w in wordings.items()}
    implied = {pair for pair, wording in wordings.items() if not wording.statements}
    reserve = {pair: round(_EDGE_WEIGHT * w.quality, 5) for pair, w in stated.items()}
    tree = pinned_forest(values, edges, reserve, size, Ration(implied, SHARE), graph.pinned)
    wordings |= {pair: stated[pair] for pair in tree if pair not in wordings}
    return assemble(graph, scores, wordings, _with_cross_links(tree, wordings))


def _within_reach(graph: ConceptGraph, scores: Column, size: int | None) -> list[Pair]:
    """In a large graph, the pairs of concepts that score high enough to matter, or hold a pin."""
    if size is None or len(scores) <= _REACH * size:
        return list(graph.statements)
    best = set(np.argsort(-scores, kind="stable")[: _REACH * size].tolist())
    near = [p for p in graph.statements if best.issuperset(p) or not graph.pinned.isdisjoint(p)]
    return near if len(near) >= _REACH * size // 4 else list(graph.statements)


def _candidates(graph: ConceptGraph, stated: dict[Pair, Wording]) -> dict[Pair, Wording]:
    """For each pair, the better of its stated and its implied relation."""
    wordings = {pair: w for pair, w in stated.items() if w.quality >= _GOOD_ENOUGH} or stated
    implied = {
        pair: wording
        for pair, wording in implied_wordings(graph).items()
        if graph.allows(pair)
        if pair not in wordings or wordings[pair].quality < wording.quality
    }
    return dict(sorted((wordings | implied).items()))


def _worth(scores: Column) -> Column:
    """Near the log-odds, so that a poor concept is not let in for the sake of one good relation."""
    return np.round(np.log((scores + _FLOOR) / (1 - scores + _CEILING)) / 4, 5)


def _with_cross_links(tree: list[Pair], wordings: Mapping[Pair, Wording]) -> list[Pair]:
    """The tree and the best other relations among its concepts, away from those that have many."""
    pairs = list(tree)
    degree = Counter(node for pair in tree for node in pair)
    spare = [
        pair
        for pair, wording in wordings.items()
        if all(node in degree for node in pair) and pair not in tree
        if wording.quality >= _GOOD_ENOUGH_TO_ADD or not wording.statements
    ]
    while spare and len(pairs) < round(RELATIONS_A_CONCEPT * len(degree)):
        best = max(spare, key=lambda p: wordings[p].quality - _CROWDING * max(degree[n] for n in p))
        spare.remove(best)
        implied = sum(not wordings[pair].statements for pair in [*pairs, best])
        if implied <= SHARE * (len(pairs) + 1):
            pairs.append(best)
            degree.update(best)
    return pairs
