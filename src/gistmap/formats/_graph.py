"""A map as a networkx graph, and as the GraphML that Gephi, yEd and Cytoscape open."""

from dataclasses import asdict
from typing import Any

from gistmap.formats._plain import one_line
from gistmap.formats._quoting import Sources
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE


def to_networkx(concept_map: ConceptMap) -> Any:
    """A `MultiDiGraph` of concept ids. The other fields are attributes, as in the .json format."""
    import networkx as nx

    documents = [asdict(document) for document in concept_map.documents]
    graph = nx.MultiDiGraph(documents=documents, settings=dict(concept_map.settings))
    for concept in map(asdict, concept_map.concepts):
        graph.add_node(concept.pop("id"), **concept)
    for relation in map(asdict, concept_map.relations):
        graph.add_edge(relation.pop("source"), relation.pop("target"), **relation)
    return graph


def dump_graphml(concept_map: ConceptMap) -> str:
    """GraphML has no lists, so a list is text with an item a line."""
    import networkx as nx

    sources, graph = Sources(concept_map), nx.MultiDiGraph()
    for concept in concept_map.concepts:
        graph.add_node(
            concept.id,
            label=one_line(concept.label),
            aliases="\n".join(map(one_line, concept.aliases)),
            score=float(concept.score),
        )
    for index, relation in enumerate(concept_map.relations):
        graph.add_edge(
            relation.source,
            relation.target,
            key=f"r{index}",  # The edge's id, which must be unique in the file.
            label=one_line(relation.label),
            implied=relation.implied,
            documents="\n".join(sources.names(relation)),
            evidence="\n".join(sources.quotations(relation)),
        )
    header = ('<?xml version="1.0" encoding="UTF-8"?>', f"<!-- {SIGNATURE} -->")
    return "\n".join((*header, *nx.generate_graphml(graph, named_key_ids=True))) + "\n"
