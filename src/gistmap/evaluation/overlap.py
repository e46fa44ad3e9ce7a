"""The measures that count what two maps share: propositions, bigrams or concepts."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import snowballstemmer

Triples = Sequence[tuple[str, str, str]]
"""A map in words, as `ConceptMap.propositions` gives it."""

_DETERMINERS = frozenset(
    {"a", "an", "the", "this", "that", "these", "those", "all", "any", "many", "most"}
)


class Score(NamedTuple):
    """Each from 0 to 1."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Score":
        total = precision + recall
        return cls(precision, recall, 2 * precision * recall / total if total else 0.0)


def strict_match(system: Triples, reference: Triples) -> Score:
    """Propositions whose three parts are equal after stemming and dropping determiners."""
    return _overlap(*([tuple(map(_key, parts)) for parts in side] for side in (system, reference)))


def rouge2(system: Triples, reference: Triples) -> Score:
    """Bigrams of stems. None crosses two propositions, so their order does not matter."""
    return _overlap(_bigrams(system), _bigrams(reference))


def concept_match(system: Triples, reference: Triples) -> Score:
    """Concepts whose labels are equal after stemming and dropping determiners."""
    return _overlap(_concepts(system), _concepts(reference))


def key_term_share(system: Triples, terms: Iterable[str]) -> float:
    """The share of a map's concepts that are among `terms`."""
    return _overlap(_concepts(system), set(map(_key, terms))).precision


def _overlap(found: Iterable[Hashable], wanted: Iterable[Hashable]) -> Score:
    ours, theirs = Counter(found), Counter(wanted)
    shared = (ours & theirs).total()
    return (
        Score.of(shared / ours.total(), shared / theirs.total()) if shared else Score.of(0.0, 0.0)
    )


def _bigrams(triples: Triples) -> list[tuple[str, str]]:
    return [pair for parts in triples for pair in pairwise(map(_stem, _words(" ".join(parts))))]


def _concepts(triples: Triples) -> list[tuple[str, ...]]:
    return [_key(label) for label in {label for parts in triples for label in parts[::2]}]


def _key(label: str) -> tuple[str, ...]:
    return tuple(_stem(word) for word in _words(label) if word not in _DETERMINERS)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("porter").stemWord(word))
