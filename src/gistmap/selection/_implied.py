"""Relations that follow from wording alone: explicit memory is a type of memory."""

from collections.abc import Iterator

from gistmap.english.inflection import conjugate
from gistmap.english.lemmas import lemma_key
from gistmap.records import Evidence
from gistmap.selection._graph import ConceptGraph, Pair
from gistmap.selection._labels import Wording

SHARE = 0.25
"""The most of a map's relations that may be implied."""

_QUALITY = 0.65
_QUOTATIONS = 3
_NOT_KINDS = ("non", "anti", "false", "fake", "former", "pseudo", "imaginary", "artificial", "pre-")


def implied_wordings(graph: ConceptGraph) -> dict[Pair, Wording]:
    """From each concept to the longest other concept that its label ends with."""
    concepts = {phrases[0].key: at for at, phrases in enumerate(graph.members)}
    found = {}
    for narrow, (phrase, *_) in enumerate(graph.members):
        if phrase.proper or " of " in phrase.key or phrase.label.lower().startswith(_NOT_KINDS):
            continue
        words = phrase.label.split()
        ends = (lemma_key(" ".join(words[at:])) for at in range(1, len(words)))
        broad = next((concepts[end] for end in ends if end in concepts), narrow)
        if broad != narrow and phrase.count > 1:
            one_of_many = graph.members[broad][0].plural and not phrase.plural
            label = (
                "is one of the" if one_of_many else f"{conjugate('is', phrase.plural)} a type of"
            )
            found[min(narrow, broad), max(narrow, broad)] = Wording(narrow, broad, label, _QUALITY)
    return found


def uses(graph: ConceptGraph, wording: Wording) -> tuple[Evidence, ...]:
    """Sentences that use the narrower term, definitions first. Its modifier marks the label."""
    narrow, broad = (graph.members[end][0] for end in (wording.source, wording.target))
    found = sorted(_uses(graph, narrow.key, broad.label.count(" ") + 1), key=lambda use: use[0])
    return tuple(dict.fromkeys(evidence for _, evidence in found))[:_QUOTATIONS]


def _uses(
    graph: ConceptGraph, key: str, broad_words: int
) -> Iterator[tuple[tuple[bool, ...], Evidence]]:
    for document, sentence in graph.census.sentences_with(key):
        for mention in sentence.mentions:
            if lemma_key(mention.label) == key:
                start, end = mention.span
                modifier = sentence.text[start:end].rsplit(" ", broad_words)[0]
                middle = start + len(modifier)
                spans = (start, end), (start, middle), (min(middle + 1, end - 1), end)
                rank = sentence.heading, not mention.defined, not mention.subject
                yield rank, Evidence(document, sentence.page, sentence.text, spans)
