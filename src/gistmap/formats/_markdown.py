"""A Markdown outline: each concept, what the map says of it, and the sentences that say so."""

import re
from collections.abc import Iterator

from gistmap.formats._plain import one_line
from gistmap.formats._quoting import Sources
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE

# CommonMark's syntax, and what GitHub and Obsidian add: tables, maths, highlights and comments.
_SYNTAX = re.compile(r"[\\`*_\[\]<>&#|~$^]|==|%%|^[-+]|(?<=\d)[.)](?= |$)")


def escape(text: str) -> str:
    """The text on one line, spelt so that Markdown shows it as it is."""
    return _SYNTAX.sub(lambda match: "".join("\\" + mark for mark in match[0]), one_line(text))


def dump_markdown(concept_map: ConceptMap) -> str:
    return "\n\n".join(("# Concept map", *_blocks(concept_map), f"<!-- {SIGNATURE} -->")) + "\n"


def _blocks(concept_map: ConceptMap) -> Iterator[str]:
    """A relation comes once, under its source. A concept with nothing to add has no section."""
    sources = Sources(concept_map)
    labels = {concept.id: escape(concept.label) for concept in concept_map.concepts}
    targets = {relation.target for relation in concept_map.relations}
    for concept in concept_map.concepts:
        relations = [r for r in concept_map.relations if r.source == concept.id]
        if concept.id in targets and not relations and not concept.aliases:
            continue
        yield f"## {labels[concept.id]}"
        if concept.aliases:
            yield "Also called: " + "; ".join(map(escape, concept.aliases))
        for relation in relations:
            words = f"**{labels[concept.id]}**", escape(relation.label)
            note = " (implied)" if relation.implied else ""
            yield f"- {' '.join(filter(None, words))} **{labels[relation.target]}**{note}"
            yield from (f"  > {escape(quotation)}" for quotation in sources.quotations(relation))
