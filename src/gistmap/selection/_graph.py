"""The concept graph: every group of phrases, and every stated link between two of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gistmap.english.acronyms import initials
from gistmap.english.lemmas import lemma_key
from gistmap.records import Evidence, Link, Sentence, Span
from gistmap.selection._census import Census, Phrase

Pair = tuple[int, int]
"""Two concept numbers, the smaller first."""

_LEAST_CONFIDENCE = 0.1
_HOUSEHOLD_ZIPF = 3.4  # "DNA" and "ATP" are above it.


@dataclass(frozen=True, slots=True)
class Statement:
    """A link between two concepts, and where it stands."""

    source: int
    target: int
    link: Link
    document: int
    sentence: Sentence
    previous: Sentence | None

    def evidence(self) -> Evidence:
        """The sentence, after the one before it if that names the source."""
        link, page = self.link, self.sentence.page
        lead = f"{self.previous.text} " if link.carried and self.previous else ""

        def shifted(span: Span) -> Span:
            return span[0] + len(lead), span[1] + len(lead)

        spans = shifted(link.source.span), shifted(link.span), shifted(link.target.span)
        return Evidence(self.document, page, lead + self.sentence.text, spans)


@dataclass(frozen=True, slots=True)
class ConceptGraph:
    """Phrase p has unit vector `vectors[p]` and belongs to concept `groups[p]`.

    `members[c]` are the phrases of concept c, the one that names it first. The user may have
    `dropped` concepts from every map, `pinned` others to it, and `unlinked` pairs.
    """

    census: Census
    groups: NDArray[np.int64]
    vectors: NDArray[np.float32]
    members: Sequence[Sequence[Phrase]]
    statements: Mapping[Pair, Sequence[Statement]]
    dropped: frozenset[int] = frozenset()
    pinned: frozenset[int] = frozenset()
    unlinked: frozenset[Pair] = frozenset()

    def allows(self, pair: Pair) -> bool:
        return self.dropped.isdisjoint(pair) and pair not in self.unlinked


def build_graph(
    census: Census, groups: NDArray[np.int64], vectors: NDArray[np.float32]
) -> ConceptGraph:
    """Join the groups, which are numbered from 0, by the facts that the sentences state."""
    members: list[list[Phrase]] = [[] for _ in range(groups.max(initial=-1) + 1)]
    for phrase, group in zip(census.phrases, groups.tolist(), strict=True):
        members[group].append(phrase)
    members = list(map(_in_naming_order, members))
    statements: dict[Pair, list[Statement]] = defaultdict(list)
    for statement in _statements(census, groups):
        a, b = sorted((statement.source, statement.target))
        statements[a, b].append(statement)
    return ConceptGraph(census, groups, vectors, members, dict(sorted(statements.items())))


def _in_naming_order(phrases: list[Phrase]) -> list[Phrase]:
    """The commonest first, unless it is a surname or an obscure acronym that another spells out."""
    from wordfreq import zipf_frequency  # It inspects the stack, which is slow amid other imports.

    phrases.sort(key=lambda phrase: (-phrase.count, len(phrase.label)))
    short = phrases[0]
    if len(phrases) > 1 and " " not in short.label:
        spelt = short.label.isupper() or any(short.key in initials(p.key) for p in phrases)
        acronym = spelt and zipf_frequency(short.label, "en") < _HOUSEHOLD_ZIPF
        for phrase in phrases:
            if " " in phrase.label and (acronym or (short.proper and phrase.count > 1)):
                return [phrase, *(other for other in phrases if other is not phrase)]
    return phrases


def _is_truism(link: Link) -> bool:
    """As "retrograde amnesia / is / amnesia" is."""
    bare = link.label in ("is", "are", "is a", "is an", "is the")
    return bare and lemma_key(link.source.label).endswith(" " + lemma_key(link.target.label))


def _statements(census: Census, groups: NDArray[np.int64]) -> Iterator[Statement]:
    concepts = {p.key: group for p, group in zip(census.phrases, groups.tolist(), strict=True)}
    counts = {phrase.key: phrase.count for phrase in census.phrases}
    key_of = cache(lemma_key)

    def splits_a_term(link: Link, sentence: Sentence) -> bool:
        """As "has a plasma / membrane" would, where "plasma membrane" recurs."""
        start, end = link.target.span
        return any(
            m.span[1] == end
            and m.span[0] < start
            and " of " not in m.label
            and counts[key_of(m.label)] > 1
            for m in sentence.mentions
        )

    for document, sentences in census.corpus.items():
        previous = None
        for sentence in sentences:
            facts = (p for p in sentence.propositions if p.status == "fact")
            for link in dict.fromkeys(link for fact in facts for link in fact.links):
                if link.confidence < _LEAST_CONFIDENCE or splits_a_term(link, sentence):
                    continue
                if _is_truism(link):
                    continue
                source = concepts.get(key_of(link.source.label))
                target = concepts.get(key_of(link.target.label))
                if source is not None and target is not None and source != target:
                    yield Statement(source, target, link, document, sentence, previous)
            previous = sentence
