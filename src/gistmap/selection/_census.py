"""Counts a collection's mentions by phrase, into arrays."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from gistmap.english.lemmas import lemma_key
from gistmap.records import Mention, Sentence

Corpus = Mapping[int, Sequence[Sentence]]
"""The sentences of each document, by its id."""

FLAGS = ("plural", "proper", "definite", "bare", "subject", "defined", "heading")
_MENTION = np.dtype(
    [("phrase", "i4"), ("document", "i4"), ("sentence", "i4"), ("position", "f4")]
    + [(flag, "?") for flag in FLAGS]
)


@dataclass(frozen=True, slots=True)
class Phrase:
    """All mentions of one lemma key, under their commonest spelling."""

    key: str
    label: str
    plural: bool
    proper: bool
    count: int


@dataclass(frozen=True, slots=True)
class Census:
    """The phrases in order of key, and a row for each mention.

    A row holds the phrase's index, the numbers of its document and sentence, its position in the
    document from 0 to 1, and `FLAGS`. Documents are in order of content, never of name.
    """

    corpus: Corpus
    phrases: Sequence[Phrase]
    mentions: NDArray[np.void]
    aliases: Sequence[tuple[str, str]]

    def commonest(self, most: int | None) -> list[int]:
        """The numbers of at most so many phrases. Those that tie for last place all stay out."""
        counts = np.array([phrase.count for phrase in self.phrases])
        too_rare = np.sort(counts)[-most - 1] if most and len(counts) > most else 0
        return [int(row) for row in np.flatnonzero(counts > too_rare)]

    def sentences_with(self, key: str) -> Iterator[tuple[int, Sentence]]:
        """Each sentence that mentions a phrase, with its document's id."""
        phrase = bisect_left(self.phrases, key, key=lambda phrase: phrase.key)
        rows = self.mentions[self.mentions["phrase"] == phrase]
        ids = list(self.corpus)
        starts = [0, *accumulate(map(len, self.corpus.values()))]
        for document, number in dict.fromkeys(rows[["document", "sentence"]].tolist()):
            yield ids[document], self.corpus[ids[document]][number - starts[document]]


def take_census(corpus: Corpus) -> Census:
    corpus = _without_repeats(sorted(corpus.items(), key=lambda item: [s.text for s in item[1]]))
    key_of = cache(lemma_key)
    keys = sorted({key_of(m.label) for doc in corpus.values() for s in doc for m in s.mentions})
    index = {key: at for at, key in enumerate(keys)}
    spellings: dict[int, Counter[tuple[bool, str, bool]]] = defaultdict(Counter)
    aliases: set[tuple[str, str]] = set()
    blocks, number = [np.empty(0, _MENTION)], 0
    for document, sentences in enumerate(corpus.values()):
        rows = []
        for at, sentence in enumerate(sentences):
            aliases.update(sentence.aliases)
            for m in sentence.mentions:
                phrase = index[key_of(m.label)]
                spellings[phrase][(*_spelling(m, sentence), m.plural)] += 1
                definite, bare = m.determiner == "the", not (m.determiner or m.plural)
                flags = (m.plural, m.proper, definite, bare, m.subject, m.defined, sentence.heading)
                rows.append((phrase, document, number + at, at / len(sentences), *flags))
        number += len(sentences)
        blocks.append(np.array(rows, _MENTION))
    mentions = np.concatenate(blocks)
    bare_uses = np.bincount(mentions["phrase"], mentions["bare"], len(keys)).tolist()
    phrases = [_phrase(key, spellings[at], bare_uses[at]) for at, key in enumerate(keys)]
    return Census(corpus, phrases, mentions, sorted(aliases))


def _without_repeats(documents: Iterable[tuple[int, Sequence[Sentence]]]) -> Corpus:
    """A sentence counts where it first stands. Elsewhere it keeps its place and nothing else."""
    seen: set[str] = set()
    corpus: dict[int, list[Sentence]] = {}
    for document, sentences in documents:
        corpus[document] = kept = []
        for sentence in sentences:
            repeated = sentence.text in seen and not sentence.heading
            kept.append(Sentence(sentence.text, sentence.page) if repeated else sentence)
            seen.add(sentence.text)
    return corpus


def _spelling(mention: Mention, sentence: Sentence) -> tuple[bool, str]:
    """Whether the capitals are the phrase's own, and the phrase with those that probably are."""
    label = mention.label
    if sentence.heading:
        return False, label.lower() if label.istitle() and not mention.proper else label
    if mention.span[0] > 1:
        return True, label
    first = label.partition(" ")[0]
    named = mention.proper or not first[1:].islower() or first.endswith(("'s", "’s"))
    return False, label if named else first.lower() + label[len(first) :]


def _phrase(key: str, spellings: Counter[tuple[bool, str, bool]], bare_uses: float) -> Phrase:
    """A map has no articles, so a noun that needs one in the singular goes in the plural."""
    plurals = sum(count for spelling, count in spellings.items() if spelling[2])
    plural = plurals > bare_uses and 4 * plurals > spellings.total()
    _, label, plural = min(spellings, key=lambda s: (s[2] != plural, not s[0], -spellings[s], s))
    return Phrase(key, label, plural, label.rpartition(" ")[2].istitle(), spellings.total())
