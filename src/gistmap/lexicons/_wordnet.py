"""WordNet 3.0 as arrays, less its glosses. `training/wordnet.py` writes the file."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]


class Sense(NamedTuple):
    """One meaning of one lemma."""

    synset: int
    pos: str
    """One of "noun", "verb", "adj" and "adv"."""
    category: str
    """The lexicographer's class, such as "noun.person"."""
    spelling: str
    """The lemma in the case that this sense gives it: "Turkey" or "turkey"."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class WordNet:
    """Lemmas, senses and synsets, each numbered from 0, and the links among them.

    Senses are ordered by lemma, then as nouns, verbs, adjectives and adverbs, then commonest first.
    Links are sorted (m, 2) arrays. Every array is read-only. Terms are looked up in any case, but
    are not reduced to a base form: "mice" is unknown.
    """

    lemmas: tuple[str, ...]
    """Sorted and in lower case, with spaces between words."""
    categories: tuple[str, ...]

    sense_lemmas: Numbers
    sense_synsets: Numbers
    sense_spellings: tuple[str, ...]
    """Empty where the spelling is the lemma's own."""
    synset_categories: Numbers

    hypernym_links: Numbers
    """From a synset to a broader one: river, stream."""
    similar_links: Numbers
    """Between adjectives' synsets, both ways: wet, damp."""
    derivation_links: Numbers
    """Between senses, as a rule both ways: decide, decision."""
    pertainym_links: Numbers
    """From an adjective's or adverb's sense to its source: dental, tooth."""
    antonym_links: Numbers
    """Between senses, as a rule both ways: wet, dry."""

    def senses(self, term: str, pos: str | None = None) -> list[Sense]:
        """The meanings of `term`, in order; only those of one part of speech if `pos` is given."""
        lemma = term.lower()
        number = bisect_left(self.lemmas, lemma)
        if self.lemmas[number : number + 1] != (lemma,):
            return []
        # Bounds of another type would have NumPy convert the whole array.
        bounds = self.sense_lemmas.searchsorted(np.array([number, number + 1], np.int32))
        found = map(self._sense, range(*bounds))
        return [sense for sense in found if pos in (None, sense.pos)]

    def parts_of_speech(self, word: str) -> set[str]:
        """Which of "noun", "verb", "adj" and "adv" `word` can be."""
        return {sense.pos for sense in self.senses(word)}

    def antonyms(self) -> list[tuple[str, str]]:
        """Direct opposites in lower case. Each pair comes once, sorted, in a sorted list."""
        pairs = np.unique(np.sort(self.sense_lemmas[self.antonym_links]), axis=0)
        return [(self.lemmas[a], self.lemmas[b]) for a, b in pairs.tolist() if a != b]

    def _sense(self, number: int) -> Sense:
        synset = int(self.sense_synsets[number])
        category = self.categories[self.synset_categories[synset]]
        spelling = self.sense_spellings[number] or self.lemmas[self.sense_lemmas[number]]
        pos = category.partition(".")[0]
        return Sense(synset, pos, category, spelling)


@cache
def load_wordnet() -> WordNet:
    """The WordNet that ships with gistmap, read once."""
    with files(__package__).joinpath("wordnet.npz").open("rb") as file, np.load(file) as stored:
        return WordNet(**{name: _unpack(array) for name, array in stored.items()})


def _unpack(array: NDArray[Any]) -> Any:
    """Bytes are lines of text. Numbers are stored as differences, which compress far better."""
    if array.dtype == np.uint8:
        return tuple(array.tobytes().decode().split("\n"))
    numbers = array.cumsum(axis=0, dtype=np.int32)
    numbers.flags.writeable = False
    return numbers
