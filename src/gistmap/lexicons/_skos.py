"""SKOS thesauri. A graph has no order, so whatever leaves it is sorted."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gistmap.errors import InputError
from gistmap.lexicons._concepts import Concept, concept_lexicon
from gistmap.lexicons._layers import Lexicon

if TYPE_CHECKING:
    from rdflib import Graph
    from rdflib.term import Node

_XL = "http://www.w3.org/2008/05/skos-xl#"
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")

log = logging.getLogger(__name__)


class _Label(NamedTuple):
    rank: int
    text: str
    language: str


def read_skos(graph: "Graph", name: str, language: str) -> Lexicon:
    from rdflib import RDF, SKOS

    labelled = list(_labels(graph))
    if not labelled:
        raise InputError(f"{name}: RDF without a skos:prefLabel; export it as SKOS or OBO.")
    languages = _choose(Counter(label.language for _, label in labelled), language, name)
    dropped = _deprecated(graph)
    if dropped:
        log.info("%s: dropped %d deprecated concepts.", name, len(dropped))
    for kind in SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection:
        dropped.update(graph.subjects(RDF.type, kind))

    names = defaultdict(list)
    for node, label in sorted(labelled, key=lambda pair: pair[1]):
        if label.language in languages and node not in dropped:
            names[node].append(label.text)
    concepts = []
    for node, own in names.items():
        parents = {*graph.objects(node, SKOS.broader), *graph.subjects(SKOS.narrower, node)}
        concepts.append(Concept(own, sorted(names[p][0] for p in parents if p in names)))
    return concept_lexicon(sorted(concepts), name)


def _labels(graph: "Graph") -> Iterator[tuple["Node", _Label]]:
    from rdflib import SKOS, Literal, Namespace

    xl = Namespace(_XL)
    for rank, kind in enumerate(_LABELS):
        for node, value in graph.subject_objects(SKOS[kind] | xl[kind] / xl.literalForm):
            if isinstance(value, Literal):
                yield node, _Label(rank, str(value), (value.language or "").lower())


def _choose(counts: Counter[str], language: str, name: str) -> set[str]:
    """The tags to read: "en" takes in "en-gb", "en-gb" takes in "en", and any takes in no tag."""
    wanted = language.lower().replace("_", "-") + "-"
    tags = {tag for tag in counts if f"{tag}-".startswith(wanted) or wanted.startswith(f"{tag}-")}
    if not tags and 2 * counts[""] < counts.total():
        present = sorted(filter(None, counts))
        raise InputError(
            f"{name}: no labels in {language!r}, only in {', '.join(present)}; "
            f"choose one as in {name}:{present[0]}."
        )
    return tags | {""}


def _deprecated(graph: "Graph") -> set["Node"]:
    """SKOS has no word for it, so publishers use OWL's or coin their own."""
    from rdflib import RDF

    return {
        node
        for node, verb, value in graph
        if (str(verb).endswith("deprecated") and str(value).lower() in ("true", "1"))
        or (verb == RDF.type and str(value).endswith(("DeprecatedConcept", "DeprecatedClass")))
    }
