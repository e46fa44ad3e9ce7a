"""Chooses a map's concepts and relations from the scored graph."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from gistmap.records import Concept, ConceptMap, Relation
from gistmap.selection.features import Column
from gistmap.selection.graph import ConceptGraph, Pair
from gistmap.selection.implied import SHARE, implied_wordings, uses
from gistmap.selection.labels import Wording, word_pair
from gistmap.selection.subgraph import Ration, best_tree

RELATIONS_A_CONCEPT = 1.2

_EDGE_WEIGHT = 1.25
"""What a sure relation is worth beside a sure concept."""

_GOOD_ENOUGH = 0.25
_GOOD_ENOUGH_TO_ADD = 0.6
_FLOOR, _CEILING = 0.01, 0.05
_CROWDING = 0.03


def choose(graph: ConceptGraph, scores: Column, size: int) -> ConceptMap:
    """A connected map of `size` concepts, or of as many as the stated relations can join."""
    stated = {pair: word_pair(graph, pair) for pair in graph.statements}
    wordings = {pair: w for pair, w in stated.items() if w.quality >= _GOOD_ENOUGH} or stated
    implied = {
        pair: wording
        for pair, wording in implied_wordings(graph).items()
        if pair not in wordings or wordings[pair].quality < wording.quality
    }
    wordings = dict(sorted((wordings | implied).items()))
    edges = {pair: round(_EDGE_WEIGHT * w.quality, 5) for pair, w in wordings.items()}
    tree = best_tree(_worth(scores), edges, size, Ration(implied.keys(), SHARE))
    pairs = _with_cross_links(tree, wordings)

    nodes = sorted({node for pair in pairs for node in pair}, key=lambda n: (-scores[n], n))
    ids = {node: at for at, node in enumerate(nodes)}
    concepts = tuple(
        Concept(
            ids[node],
            graph.members[node][0].label,
            tuple(phrase.label for phrase in graph.members[node][1:]),
            round(float(scores[node]), 3),
        )
        for node in nodes
    )
    relations = (
        Relation(
            ids[w.source],
            ids[w.target],
            w.label,
            implied=not w.statements,
            evidence=tuple(statement.evidence() for statement in w.statements) or uses(graph, w),
        )
        for w in map(wordings.__getitem__, pairs)
    )
    return ConceptMap(concepts, tuple(sorted(relations, key=lambda r: (r.source, r.target))))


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
        if wording.quality >= _GOOD_ENOUGH_TO_ADD and all(n in degree for n in pair)
        if pair not in tree
    ]
    while spare and len(pairs) < round(RELATIONS_A_CONCEPT * len(degree)):
        best = max(spare, key=lambda p: wordings[p].quality - _CROWDING * max(degree[n] for n in p))
        spare.remove(best)
        implied = sum(not wordings[pair].statements for pair in [*pairs, best])
        if implied <= SHARE * (len(pairs) + 1) and not _repeats(
            wordings[best], (wordings[pair] for pair in pairs)
        ):
            pairs.append(best)
            degree.update(best)
    return pairs


def _repeats(wording: Wording, others: Iterable[Wording]) -> bool:
    """As "is the loss of / memory" would beside "is the loss of memory after / injury"."""
    return any(
        other.source == wording.source
        and other.label != wording.label
        and (other.label.startswith(wording.label) or wording.label.startswith(other.label))
        and [s.sentence for s in other.statements[:1]]
        == [s.sentence for s in wording.statements[:1]]
        for other in others
    )
