"""Describes each concept by numbers that do not depend on the collection's size or genre."""

import math
from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gistmap.selection.graph import ConceptGraph

Column = NDArray[np.float64]

_YARDSTICK = 25
"""Counts are taken relative to the count at this rank, which is about where a map ends."""


def describe(graph: ConceptGraph) -> dict[str, Column]:
    """A column for each feature and a row for each concept."""
    return _usage(graph) | _wording(graph) | _centrality(graph) | _typicality(graph)


def relative(counts: Column) -> Column:
    yardstick = np.sort(counts)[-min(_YARDSTICK, len(counts))]
    return np.log1p(counts) - math.log1p(yardstick)


def _usage(graph: ConceptGraph) -> dict[str, Column]:
    mentions, n = graph.census.mentions, len(graph.members)
    concept = graph.groups[mentions["phrase"]]
    counts = np.bincount(concept, minlength=n).astype(float)

    def tally(flag: str) -> Column:
        return np.bincount(concept, mentions[flag], n).astype(float)

    def spread(over: NDArray[np.int64]) -> Column:
        places = np.unique(over.astype(np.int64) * n + concept)
        return np.bincount(places % n, minlength=n).astype(float)

    first = np.ones(n)
    np.minimum.at(first, concept, mentions["position"])
    documents = spread(mentions["document"])
    return {
        "frequency": relative(counts),
        "frequency below the cut": np.minimum(relative(counts), 0),
        "documents": np.log(documents / documents.max()),
        "first position": np.sqrt(first),
        "in a heading": np.minimum(tally("heading"), 1) * np.minimum(3 / documents, 1),
        "share in headings": tally("heading") / (counts + 2),
        "defined": np.minimum(tally("defined"), 1) * np.minimum(3 / documents, 1),
        "share defined": tally("defined") / (counts + 2),
        "share as subject": tally("subject") / (counts + 2),
        "share definite": tally("definite") / (counts + 1),
        "share plural": tally("plural") / counts,
        "share proper": tally("proper") / counts,
    }


def _wording(graph: ConceptGraph) -> dict[str, Column]:
    from wordfreq import zipf_frequency

    zipf = cache(lambda word: zipf_frequency(word, "en"))
    keys = [phrases[0].key.split() for phrases in graph.members]
    labels = [phrases[0].label.split() for phrases in graph.members]
    heads: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for phrase in graph.census.phrases:
        words = phrase.key.split()
        heads.update(" ".join(words[at:]) for at in range(1, len(words)))
        uses.update(dict.fromkeys(words, phrase.count))
    own = np.array([sum(phrase.count for phrase in phrases) for phrases in graph.members])
    rarest = np.array([min(map(zipf, words)) for words in labels])
    single = np.array([len(words) == 1 for words in labels], float)
    return {
        "one word": single,
        "three words or more": np.array([len(words) > 2 for words in labels], float),
        "has of": np.array(["of" in words for words in labels], float),
        "rarest word's zipf": np.maximum(rarest, 2),
        "everyday word": single * np.maximum(rarest - 4, 0),
        "heads other phrases": np.log1p([heads[" ".join(key)] for key in keys] / (own + 1.0)),
        "least used word": relative(np.array([min(uses[w] for w in key) for key in keys], float)),
        "most used word": relative(np.array([max(uses[w] for w in key) for key in keys], float)),
    }


def _centrality(graph: ConceptGraph) -> dict[str, Column]:
    n = len(graph.members)
    outgoing, degree = np.zeros(n), np.zeros(n)
    for pair, statements in graph.statements.items():
        best = max(statements, key=lambda statement: statement.link.confidence)
        degree[list(pair)] += best.link.confidence
        outgoing[best.source] += best.link.confidence
    return {"degree": relative(degree), "out-degree": relative(outgoing)}


def _typicality(graph: ConceptGraph) -> dict[str, Column]:
    counts = np.array([phrase.count for phrase in graph.census.phrases], float)
    centre = np.einsum("p,pk->k", counts, graph.vectors)
    cosines = np.einsum("pk,k->p", graph.vectors, centre / (np.linalg.norm(centre) or 1))
    similarity = np.bincount(graph.groups, counts * cosines) / np.bincount(graph.groups, counts)
    return {"like the collection": (similarity - similarity.mean()) / (similarity.std() or 1)}
