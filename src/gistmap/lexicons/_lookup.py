"""Looks phrases up in lexicons as a text spells them: in any case, and in the plural."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from gistmap.english.lemmas import lemma_key
from gistmap.lexicons._layers import Layer
from gistmap.lexicons._wordnet import Sense, load_wordnet

MOST_SYNONYMS = 40
"""More names than this for one thing are a chain of loose pairs, and no reason to merge."""


@lru_cache(maxsize=1 << 17)
def wordnet_senses(phrase: str) -> Sequence[Sense]:
    """The phrase's meanings as a noun, or failing that as anything, commonest first."""
    known, wordnet = _wordnet_lemmas(), load_wordnet()
    text = phrase.lower().removeprefix("the ")
    for form in (text, text.replace("-", " "), *_singulars(text)):
        if form in known:
            return wordnet.senses(form, "noun") or wordnet.senses(form)
    return []


def wordnet_neighbours(phrase: str) -> Iterator[tuple[float, list[str]]]:
    """Two layers with their weights: the synonyms in any sense, and those in the first."""
    if senses := wordnet_senses(phrase):
        own = senses[0].spelling.lower()
        synonyms = [[name for name in _synset(sense.synset) if name != own] for sense in senses]
        yield 0.25, sorted({name for names in synonyms for name in names})
        yield 0.3, synonyms[0]


def broader_synsets(synset: int, steps: int = 2) -> set[int]:
    """WordNet's hypernyms of a synset, and theirs in turn."""
    links = load_wordnet().hypernym_links
    start, end = links[:, 0].searchsorted(np.array([synset, synset + 1], links.dtype))
    found: set[int] = set(links[start:end, 1].tolist()) if steps else set()
    return found.union(*(broader_synsets(other, steps - 1) for other in found))


class Thesaurus:
    """The layers of a user's lexicons, by lemma key."""

    def __init__(self, layers: Iterable[Layer]) -> None:
        self._groups: dict[str, list[tuple[float, list[str]]]] = defaultdict(list)
        self.names: list[dict[str, int]] = []
        """For each layer of synonyms, the number of the thing that each key surely names."""
        for layer in layers:
            keys = [lemma_key(term) for term in layer.terms]
            weight = layer.weight * (0.5 if layer.synonyms else 0.2)
            for owners, terms in _neighbourhoods(layer):
                for owner in owners:
                    self._groups[keys[owner]].append((weight, terms))
            if layer.synonyms:
                self.names.append(_things(layer, keys))

    def neighbours(self, phrase: str) -> list[tuple[float, list[str]]]:
        """The terms around a phrase, a list for each class or layer, with their weights."""
        return self._groups.get(lemma_key(phrase), [])


def _neighbourhoods(layer: Layer) -> Iterator[tuple[list[int], list[str]]]:
    """Some terms' numbers, and the terms that those have for neighbours."""
    for pairs in (layer.links, layer.classes):
        members = defaultdict(list)
        for owner, term in pairs.tolist():
            members[owner].append(term)
        for owner, terms in members.items():
            yield [owner] if pairs is layer.links else terms, [layer.terms[term] for term in terms]


def _things(layer: Layer, keys: list[str]) -> dict[str, int]:
    """A key in two classes is ambiguous: it joins neither, and so does not join the two."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    distinct, key_of = np.unique(keys, return_inverse=True)
    n = len(distinct)
    members = np.unique(np.c_[n + layer.classes[:, 0], key_of[layer.classes[:, 1]]], axis=0)
    sure = np.bincount(members[:, 1], minlength=n)[members[:, 1]] == 1
    a, b = np.r_[members[sure], key_of[layer.links]].T
    size = max(n, a.max(initial=0) + 1)
    things = connected_components(coo_array((np.ones(len(a)), (a, b)), (size, size)))[1][:n]
    small = np.bincount(things)[things] <= MOST_SYNONYMS
    return dict(zip(distinct[small].tolist(), things[small].tolist(), strict=True))


def _singulars(text: str) -> tuple[str, ...]:
    if not text.endswith("s"):
        return ()
    return text[:-1], text.removesuffix("es"), text.removesuffix("ies") + "y"


@cache
def _wordnet_lemmas() -> frozenset[str]:
    return frozenset(load_wordnet().lemmas)


@cache
def _senses_by_synset() -> tuple[list[int], list[int]]:
    wordnet = load_wordnet()
    order = np.argsort(wordnet.sense_synsets, kind="stable")
    starts = np.r_[0, np.bincount(wordnet.sense_synsets).cumsum()]
    return wordnet.sense_lemmas[order].tolist(), starts.tolist()


def _synset(number: int) -> list[str]:
    lemmas, starts = _senses_by_synset()
    return [load_wordnet().lemmas[lemma] for lemma in lemmas[starts[number] : starts[number + 1]]]
