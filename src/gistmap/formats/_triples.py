"""A map from bare propositions, for the formats that hold no scores."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gistmap.records import Concept, ConceptMap, Relation


def from_triples(triples: Sequence[Sequence[str]], labels: Iterable[str] = ()) -> ConceptMap:
    """A concept's number of relations stands for its importance. `labels` may have none."""
    if not triples:
        raise ValueError("it holds no propositions; join two concepts and save it again")
    degrees = Counter(end for source, _, target in triples for end in (source, target))
    degrees.update(dict.fromkeys(labels, 0))
    highest = max(degrees.values())
    concepts = tuple(
        Concept(index, label, score=degree / highest)
        for index, (label, degree) in enumerate(degrees.most_common())
    )
    ids = {concept.label: concept.id for concept in concepts}
    relations = (Relation(ids[source], ids[target], label) for source, label, target in triples)
    return ConceptMap(concepts, tuple(relations))
