"""Describes each concept by numbers that do not depend on the collection's size or genre."""

import math
import re
from collections import Counter
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistmap.lexicons import wordnet_senses
from gistmap.selection._graph import ConceptGraph

Column = NDArray[np.float64]

_EXAMPLE = re.compile(r"\b(?:[Ff]or (?:example|instance)|[Yy]our?|I|such as)\b|[?“\"]")
_FIGURES = re.compile(r"\d")
_LISTING = re.compile(r":|\b(?:two|three|four|five|includes?|types|kinds)\b")

_YARDSTICK = 25
"""Counts are taken relative to the count at this rank, which is about where a map ends."""

_YARDSTICK_OF_A_CHAPTER = 12


def describe(graph: ConceptGraph) -> dict[str, Column]:
    """A column for each feature and a row for each concept."""
    return (
        _usage(graph)
        | _places(graph)
        | _meaning(graph)
        | _wording(graph)
        | _centrality(graph)
        | _typicality(graph)
    )


def relative(counts: Column) -> Column:
    return np.log1p(counts) - math.log1p(_yardstick(counts))


def _yardstick(counts: NDArray[np.number[Any]]) -> float:
    return float(np.sort(counts)[-min(_YARDSTICK, len(counts))])


def _scale(counts: NDArray[np.number[Any]]) -> float:
    """How many chapters' worth the collection is. In a large one, one heading means little."""
    return max(_yardstick(counts) / _YARDSTICK_OF_A_CHAPTER, 1)


def _spread(concept: NDArray[np.int64], place: NDArray[np.int64], n: int) -> Column:
    """In how many places each of n concepts stands, given each mention's concept and place."""
    pairs = np.unique(place.astype(np.int64) * n + concept)
    return np.bincount(pairs % n, minlength=n).astype(float)


def _usage(graph: ConceptGraph) -> dict[str, Column]:
    mentions, n = graph.census.mentions, len(graph.members)
    concept = graph.groups[mentions["phrase"]]
    counts = np.bincount(concept, minlength=n).astype(float)

    def tally(flag: str) -> Column:
        return np.bincount(concept, mentions[flag], n).astype(float)

    first = np.ones(n)
    np.minimum.at(first, concept, mentions["position"])
    documents, scale = _spread(concept, mentions["document"], n), _scale(counts)
    return {
        "frequency": relative(counts),
        "frequency below the cut": np.minimum(relative(counts), 0),
        "documents": np.log(documents / documents.max()),
        "first position": np.sqrt(first),
        "in a heading": np.minimum(tally("heading") / scale, 1),
        "share in headings": tally("heading") / (counts + 2 * scale),
        "defined": np.minimum(tally("defined") / scale, 1),
        "share defined": tally("defined") / (counts + 2 * scale),
        "share as subject": tally("subject") / (counts + 2 * scale),
        "share definite": tally("definite") / (counts + 1),
        "share bare": tally("bare") / (counts + 1),
        "share plural": tally("plural") / counts,
        "share proper": tally("proper") / counts,
    }


def _places(graph: ConceptGraph) -> dict[str, Column]:
    """Where in its sections a concept stands, and in what sort of sentence."""
    mentions, n = graph.census.mentions, len(graph.members)
    concept, number = graph.groups[mentions["phrase"]], mentions["sentence"]
    counts = np.bincount(concept, minlength=n)
    sentences = [sentence for document in graph.census.corpus.values() for sentence in document]
    opens = [at == 0 or s.heading for d in graph.census.corpus.values() for at, s in enumerate(d)]
    section = np.cumsum(opens) - 1
    depth = (np.arange(len(sentences)) - np.flatnonzero(opens)[section])[number]
    company = np.bincount(number, minlength=len(sentences))

    def share(values: Column) -> Column:
        return np.bincount(concept, values, n) / (counts + 2 * _scale(counts))

    def sort_of(pattern: re.Pattern[str]) -> Column:
        return share(np.array([bool(pattern.search(s.text)) for s in sentences], float)[number])

    main = np.argsort(-counts, kind="stable")[:3]
    with_main = np.bincount(number, np.isin(concept, main), len(sentences)) > 0
    return {
        "sections": relative(_spread(concept, section[number], n)),
        "opens sections": share((depth > 0) * 1 / np.maximum(depth, 1)),
        "whole heading": share(mentions["heading"] * (company[number] == 1)),
        "in a title": share(mentions["heading"] * (mentions["position"] == 0)),
        "with a main concept": share(with_main[number]),
        "in examples": sort_of(_EXAMPLE),
        "in figures": sort_of(_FIGURES),
        "in listings": sort_of(_LISTING),
    }


def _meaning(graph: ConceptGraph) -> dict[str, Column]:
    """What WordNet knows of the label."""
    senses = [wordnet_senses(phrases[0].label) for phrases in graph.members]
    categories = np.array([found[0].category if found else "" for found in senses])
    proper = np.array([phrases[0].proper for phrases in graph.members])
    return {
        "in WordNet": (categories != "") * 1.0,
        "senses": np.log1p([len(found) for found in senses]),
        "kind of person": ((categories == "noun.person") & ~proper) * 1.0,
        "place": (categories == "noun.location") * 1.0,
        "not a noun": np.array([bool(found) and found[0].pos != "noun" for found in senses], float),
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
    """In standard deviations, and 0 for a concept that has no vector."""
    rows: list[int] = np.flatnonzero(graph.vectors.any(axis=1)).tolist()
    counts = np.array([graph.census.phrases[row].count for row in rows], float)
    vectors, concepts, n = graph.vectors[rows], graph.groups[rows], len(graph.members)
    cosines = np.einsum("pk,k->p", vectors, np.einsum("p,pk->k", counts, vectors))
    if rows:
        cosines = (cosines - cosines.mean()) / (cosines.std() or 1)
    totals = np.maximum(np.bincount(concepts, counts, n), 1.0)
    return {"like the collection": np.bincount(concepts, counts * cosines, n) / totals}
