"""The .cmap format: `concept TAB relation TAB concept` a line, with no header and no quoting."""

from collections import Counter

from gistmap.formats.plain import one_line
from gistmap.records import Concept, ConceptMap, Relation


def dump_cmap(concept_map: ConceptMap) -> str:
    return "".join("\t".join(map(one_line, parts)) + "\n" for parts in concept_map.propositions)


def parse_cmap(text: str) -> ConceptMap:
    """The format holds no scores, so a concept's number of relations stands for its importance."""
    propositions = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        parts = [part.strip() for part in line.split("\t")]
        if len(parts) != 3 or not (parts[0] and parts[2]):
            raise ValueError(f"line {number} is not 'concept TAB relation TAB concept'")
        propositions.append(parts)
    if not propositions:
        raise ValueError("it holds no propositions")

    degrees = Counter(end for source, _, target in propositions for end in (source, target))
    highest = max(degrees.values())
    concepts = tuple(
        Concept(index, label, score=degree / highest)
        for index, (label, degree) in enumerate(degrees.most_common())
    )
    ids = {concept.label: concept.id for concept in concepts}
    relations = (
        Relation(ids[source], ids[target], label) for source, label, target in propositions
    )
    return ConceptMap(concepts, tuple(relations))
