"""Evidence in words, for the formats that have only text to hold it."""

from collections.abc import Iterable

from gistmap.formats._plain import one_line
from gistmap.records import ConceptMap, Evidence, Relation


class Sources:
    """A map's documents, to cite by name. All that it returns is on one line."""

    def __init__(self, concept_map: ConceptMap) -> None:
        self._names = {document.id: one_line(document.name) for document in concept_map.documents}

    def names(self, relation: Relation) -> list[str]:
        """Every document that states the relation."""
        ids = relation.documents or (evidence.document for evidence in relation.evidence)
        return [self._names[document] for document in dict.fromkeys(ids)]

    def quotations(self, relation: Relation) -> list[str]:
        """The sentences for the relation, then those against it."""
        denials = (evidence for remark in relation.contrary for evidence in remark.evidence)
        return [*self._quote(relation.evidence), *(f"But: {q}" for q in self._quote(denials))]

    def _quote(self, sentences: Iterable[Evidence]) -> Iterable[str]:
        for evidence in sentences:
            page = "" if evidence.page is None else f", p. {evidence.page}"
            yield f"“{one_line(evidence.sentence)}” ({self._names[evidence.document]}{page})"
