"""Names of things, as data spells them. Vectors cannot tell Marie Curie from Pierre Curie."""

import re
from collections.abc import Hashable, Iterator, Sequence
from urllib.parse import unquote

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from gistmap.english.lemmas import lemma_key
from gistmap.grouping._kernels import Ints
from gistmap.lexicons import wordnet_senses

Side = tuple[int, Hashable, Hashable]
"""An entry, what it may disagree on, and the side that it takes."""

_IDENTIFIER = re.compile(r"_|%[\dA-F]{2}|[a-z][A-Z]|^[a-z]+:\S")
_NAMESPACE = re.compile(r"^https?://\S*[/#](?=.)|^[a-z]+:(?=[^\W\d])")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_CODE = re.compile(r"[_%,:]")
_ODD_CAPITALS = re.compile(r"[A-Z](?:(?<=[a-z]{2}.)|(?<=\b.)\.(?: |$)|(?<=^.)[A-Z]* [A-Z .]+$)")
_QUALIFIED = re.compile(r"(.+) \((.*[a-z].*)\)")
_FULL_NAME = re.compile(r"([A-Z][a-z]*)\.? (?:[A-Z][a-z]*\.? )?([A-Z][\w'’-]+)")
_TITLES = frozenset({"Mr", "Mrs", "Ms", "Dr", "Sir", "St", "The", "A"})


def in_words(spelling: str) -> str:
    """An identifier, such as `dbo:birthPlace` or `Kurt_G%C3%B6del`, in words."""
    if " " in spelling or not _IDENTIFIER.search(spelling):
        return spelling
    return _HUMP.sub(" ", unquote(_NAMESPACE.sub("", spelling)).replace("_", " "))


def identifier_names(keys: Sequence[str], spellings: Sequence[str]) -> dict[str, str]:
    """From the key of each identifier, and from that of its words, to the latter."""
    names = {}
    for key, spelling in zip(keys, spellings, strict=True):
        if (words := in_words(spelling)) is not spelling:
            name = lemma_key(words)
            names[key] = names[name] = name
    return names


def label_costs(spellings: Sequence[str]) -> Ints:
    """The lower, the better a label: plain words before initials or code, then the shorter."""
    costs = np.fromiter(map(len, spellings), np.int64, len(spellings))
    for pattern in _CODE, _ODD_CAPITALS:
        costs += 1000 * np.fromiter(map(pattern.search, spellings), bool, len(spellings))
    return costs


def name_sides(spellings: Sequence[str]) -> Iterator[Side]:
    """Given names under one surname, qualifiers of one name, and the names that WordNet knows."""
    known: dict[int, list[int]] = {}
    for entry, spelling in enumerate(spellings):
        name = in_words(spelling)
        if name.endswith(")") and (qualified := _QUALIFIED.fullmatch(name)):
            yield entry, ("qualifier", lemma_key(qualified[1])), lemma_key(qualified[2])
        if not name[:1].isupper():
            continue
        if synsets := [s.synset for s in wordnet_senses(name) if not s.spelling.islower()]:
            known[entry] = synsets
        if (full := _FULL_NAME.fullmatch(name)) and not _is_title(given := full[1]):
            yield entry, ("initial", full[2]), given[0]
            if len(given) > 1:
                yield entry, ("given name", full[2]), given[:3]  # Chris may be Christopher.
    yield from _known_sides(known)


def _is_title(word: str) -> bool:
    """As "President" is, and "John" is not."""
    senses = wordnet_senses(word)
    role = bool(senses) and senses[0].category == "noun.person" and senses[0].spelling.islower()
    return role or word in _TITLES


def _known_sides(known: dict[int, list[int]]) -> Iterator[Side]:
    """Names that may mean one thing take one side."""

    same = DisjointSet(synset for synsets in known.values() for synset in synsets)
    for first, *others in known.values():
        for other in others:
            same.merge(first, other)
    return ((entry, "known name", same[synsets[0]]) for entry, synsets in known.items())
