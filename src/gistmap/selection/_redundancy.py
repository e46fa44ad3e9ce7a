"""Keeps a map from saying one thing twice."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from gistmap.selection._features import Column
from gistmap.selection._graph import ConceptGraph, Pair
from gistmap.selection._labels import Wording

_PROMINENT = 3
"""Concepts within this many times a map's size of the top could be on it."""

_SHADOWED = 0.1


def without_shadows(graph: ConceptGraph, scores: Column, size: int) -> Column:
    """Lowers the lesser of two concepts such as "social movements" and "movements".

    A text that dwells on one kind of movement mostly means that kind by the bare word, and a kind
    that it seldom names and never defines ("living organisms") is no concept of its own.
    """
    prominent = np.argsort(-scores, kind="stable")[: _PROMINENT * size].tolist()
    concepts = {graph.members[concept][0].key: concept for concept in prominent}
    mentions = graph.census.mentions
    defined = set(graph.groups[mentions["phrase"][mentions["defined"]]].tolist())
    kinds = defaultdict(list)
    for key, narrow in concepts.items():
        if (broad := concepts.get(key.partition(" ")[2])) is not None:
            kinds[broad].append(narrow)
    lowered = scores.copy()
    counts = np.bincount(graph.groups[mentions["phrase"]])
    for broad, narrower in kinds.items():
        main = max(narrower, key=lambda concept: counts[concept])
        dwelt_on = 2 * counts[main] > counts[narrower].sum() and 4 * counts[main] >= counts[broad]
        if dwelt_on and not {main, broad} <= defined:
            lowered[min(main, broad, key=lambda concept: scores[concept])] *= _SHADOWED
        for narrow in narrower:
            if narrow not in defined and 8 * counts[narrow] < counts[broad]:
                lowered[narrow] *= _SHADOWED
    return lowered


def one_cut_a_clause(wordings: Mapping[Pair, Wording], scores: Column) -> dict[Pair, Wording]:
    """Of "gets / energy" and "gets energy from / food", keeps the one that is worth more."""
    kept: dict[Pair, Wording] = {}
    cuts: dict[tuple[int, str, int], list[str]] = defaultdict(list)
    for pair, wording in sorted(wordings.items(), key=lambda item: -_worth(item[1], scores)):
        best = wording.statements[0]
        taken = cuts[wording.source, best.sentence.text, best.link.span[0]]
        label = best.link.label
        if all(label == other or not (label in other or other in label) for other in taken):
            taken.append(label)
            kept[pair] = wording
    return kept


def _worth(wording: Wording, scores: Column) -> float:
    return wording.quality + float(scores[wording.target])
