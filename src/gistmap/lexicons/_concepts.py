"""What SKOS, OBO and glossaries have in common: named concepts in a hierarchy."""

from collections.abc import Iterable
from dataclasses import dataclass

from gistmap.lexicons._building import LayerBuilder
from gistmap.lexicons._layers import Lexicon


@dataclass(frozen=True, slots=True, order=True)
class Concept:
    names: list[str]
    """Its label, then its exact synonyms."""
    near: list[str]
    """The labels of its parents, and its looser synonyms."""


def concept_lexicon(concepts: Iterable[Concept], name: str) -> Lexicon:
    fine, coarse = LayerBuilder(), LayerBuilder()
    for concept in concepts:
        fine.add_class(concept.names)
        for term in concept.names:
            coarse.link(term, concept.near)
    layers = [fine.build(f"{name}:synonyms", synonyms=True), coarse.build(f"{name}:hierarchy")]
    return Lexicon(name, layers)
