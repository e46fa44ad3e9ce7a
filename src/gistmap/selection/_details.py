"""Writes chosen relations out as a map, with all that a reader can ask of it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from gistmap.english.lemmas import lemma_key
from gistmap.records import Concept, ConceptMap, Evidence, Relation, Remark
from gistmap.selection._features import Column
from gistmap.selection._graph import ConceptGraph, Pair
from gistmap.selection._implied import uses
from gistmap.selection._labels import Wording, wordings_of

MOST_QUOTATIONS = 20
MOST_REMARKS = 5

_SOUND = 0.5
_DENIAL = re.compile(r"\b(?:not|never|no|cannot)\b")
_HELPERS = re.compile(r"\b(?:not|never|no|cannot|can|do|does|did|may|will|always|often)\b")


def assemble(
    graph: ConceptGraph, scores: Column, wordings: Mapping[Pair, Wording], drawn: Sequence[Pair]
) -> ConceptMap:
    nodes = sorted({node for pair in drawn for node in pair}, key=lambda n: (-scores[n], n))
    ids = {node: at for at, node in enumerate(nodes)}
    shown, spare = set(drawn), defaultdict(list)
    for pair, wording in wordings.items():
        if pair not in shown and wording.statements and wording.quality >= _SOUND:
            for node, other in (pair, pair[::-1]):
                spare[node].append((-wording.quality - scores[other], pair))
    documents = _documents(graph, nodes)
    concepts = tuple(
        Concept(
            ids[node],
            graph.members[node][0].label,
            tuple(phrase.label for phrase in graph.members[node][1:]),
            round(float(scores[node]), 3),
            documents[node],
            tuple(_remark(graph, wordings[p], 2) for _, p in sorted(spare[node])[:MOST_REMARKS]),
        )
        for node in nodes
    )
    relations = (_relation(graph, pair, wordings[pair], ids) for pair in drawn)
    return ConceptMap(concepts, tuple(sorted(relations, key=lambda r: (r.source, r.target))))


def _relation(
    graph: ConceptGraph, pair: Pair, wording: Wording, ids: Mapping[int, int]
) -> Relation:
    evidence = _quotations(wording, MOST_QUOTATIONS) or uses(graph, wording)
    rivals = wordings_of(graph, pair) if wording.statements else []
    return Relation(
        ids[wording.source],
        ids[wording.target],
        wording.label,
        implied=not wording.statements,
        evidence=evidence,
        documents=tuple(sorted({item.document for item in wording.statements or evidence})),
        contrary=tuple(_remark(graph, r, MOST_QUOTATIONS) for r in rivals if _deny(r, wording)),
    )


def _deny(one: Wording, other: Wording) -> bool:
    """Whether just one of the two has a negation, and they are alike but for that."""
    claims = {(w.source, lemma_key(_HELPERS.sub("", w.label))) for w in (one, other)}
    return len(claims) == 1 and bool(_DENIAL.search(one.label)) != bool(_DENIAL.search(other.label))


def _remark(graph: ConceptGraph, wording: Wording, quotations: int) -> Remark:
    source, target = (graph.members[end][0].label for end in (wording.source, wording.target))
    return Remark(source, wording.label, target, _quotations(wording, quotations))


def _quotations(wording: Wording, most: int) -> tuple[Evidence, ...]:
    return tuple(statement.evidence() for statement in wording.statements[:most])


def _documents(graph: ConceptGraph, nodes: Sequence[int]) -> dict[int, tuple[int, ...]]:
    mentions, ids = graph.census.mentions, list(graph.census.corpus)
    concepts = graph.groups[mentions["phrase"]]
    places = (concepts * len(ids) + mentions["document"])[np.isin(concepts, nodes)]
    places, counts = np.unique(places, return_counts=True)
    found = defaultdict(list)
    for place in places[np.argsort(-counts, kind="stable")].tolist():
        found[place // len(ids)].append(ids[place % len(ids)])
    return {node: tuple(found[node]) for node in nodes}
