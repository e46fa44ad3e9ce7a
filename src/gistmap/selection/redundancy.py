"""Keeps a map from saying one thing twice."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from gistmap.selection.features import Column
from gistmap.selection.graph import ConceptGraph, Pair
from gistmap.selection.labels import Wording

_PROMINENT = 3
"""Concepts within this many times a map's size of the top could be on it."""

_SHADOWED = 0.25


def without_shadows(graph: ConceptGraph, scores: Column, size: int) -> Column:
    """Lowers the lesser of two concepts such as "social movements" and "movements".

    A text with one prominent kind of movement mostly means that kind by the bare word. With two
    kinds, or a definition of the one, they are concepts of their own.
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
    for broad, (narrow, *others) in kinds.items():
        if not others and not {narrow, broad} <= defined:
            lowered[min(narrow, broad, key=lambda concept: scores[concept])] *= _SHADOWED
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
