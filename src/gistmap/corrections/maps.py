"""Carries corrections into a concept graph, and says what they did to the map."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import networkx as nx

from gistmap.corrections._corrections import Corrections
from gistmap.english.lemmas import lemma_key, word_key
from gistmap.errors import InputError
from gistmap.records import ConceptMap
from gistmap.selection import ConceptGraph, Phrase

log = logging.getLogger(__name__)

_AFTER_THE_HEAD = re.compile(r" (?:\(|(?:of|in|for|on|to|with|from) ).*")


def revise(graph: ConceptGraph, corrections: Corrections) -> ConceptGraph:
    """The graph with its concepts renamed, dropped, pinned and unlinked. Their numbers stay."""
    phrases = graph.census.phrases
    labels, dropped, pinned, unlinked = corrections.verdicts([p.key for p in phrases], graph.groups)
    graph = replace(graph, dropped=dropped, pinned=frozenset(pinned), unlinked=unlinked)
    statements = {pair: stated for pair, stated in graph.statements.items() if graph.allows(pair)}
    if not statements:
        raise InputError(f"{corrections.file}: these rules leave no relation. Drop fewer concepts.")
    numbers = {_head(phrase.label): phrase.plural for phrase in phrases}
    members = list(graph.members)
    for concept, label in labels.items():
        members[concept] = _named(members[concept], label, _is_plural(label, numbers))
    return replace(graph, members=members, statements=statements)


def report_pins(
    graph: ConceptGraph, corrections: Corrections, chosen: ConceptMap, size: int | None
) -> None:
    pins = corrections.verdicts([p.key for p in graph.census.phrases], graph.groups).pinned
    if not pins:
        return
    shown = {concept.label for concept in chosen.concepts}
    for concept, rule in pins.items():
        if graph.members[concept][0].label not in shown:
            message = "%s, line %d: %r is not on the map, for nothing relates it to a concept."
            log.warning(message, corrections.file, rule.line, rule.concept)
    if size is None:
        return
    if len(chosen.concepts) > size:
        log.warning("The pins take a map of %d concepts, not %d.", len(chosen.concepts), size)
    parts = nx.number_connected_components(nx.Graph((r.source, r.target) for r in chosen.relations))
    if parts > 1:
        log.warning("The map is in %d parts: the text does not join every pin to the rest.", parts)


def _named(phrases: Sequence[Phrase], label: str, plural: bool) -> list[Phrase]:
    """The new name takes the key of a phrase in the text, by which its sentences are found."""
    key = lemma_key(label)
    model = next((phrase for phrase in phrases if phrase.key == key), phrases[0])
    return [replace(model, label=label, plural=plural), *(p for p in phrases if p.key != key)]


def _head(label: str) -> str:
    return _AFTER_THE_HEAD.sub("", label).rpartition(" ")[2].casefold()


def _is_plural(label: str, numbers: Mapping[str, bool]) -> bool:
    """As the text uses the head noun, or else by its form: a plural takes no further "s"."""
    if " and " in _AFTER_THE_HEAD.sub("", label):
        return True
    head = _head(label)
    if head in numbers:
        return numbers[head]
    inflected = word_key(head) not in (head, word_key(head + "s"))
    return head == "people" or (inflected and not head.endswith("ics"))
