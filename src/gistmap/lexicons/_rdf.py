"""Turtle or RDF/XML to a graph, reading nothing but the text given."""

import re
from typing import TYPE_CHECKING
from xml.parsers import expat

from gistmap.errors import InputError
from gistmap.support.extras import missing_extra

if TYPE_CHECKING:
    from rdflib import Graph

XML = re.compile(r"<(\?xml|!--|!DOCTYPE|(\w+:)?RDF\b|html\b)", re.IGNORECASE)
TURTLE = re.compile(r"(?i:@?(prefix\s+\S*:|base)\s*<)|<\S+>\s+(a\s|<\S+>\s.*[.;,]$)")

_BASE = "lexicon:///"  # Or relative names would depend on the working folder.
_LONGEST_ENTITY = 500


def parse_rdf(text: str, name: str, *, xml: bool) -> "Graph":
    try:
        from rdflib import Graph
    except ImportError:
        raise missing_extra("skos", f"{name}: SKOS") from None
    if xml:
        text = text.lstrip()
        _check_xml(text, name)
    try:
        return Graph().parse(data=text, format="xml" if xml else "turtle", publicID=_BASE)
    except Exception as error:  # Damage surfaces as anything from BadSyntax to IndexError.
        line = re.search(r"(?:at line |^\S*?:)(\d+)", str(error))
        raise InputError(
            f"{name}: not valid {'RDF/XML' if xml else 'Turtle'}"
            f"{f' near line {line[1]}' if line else ''}; export it again as SKOS."
        ) from error


def _check_xml(text: str, name: str) -> None:
    """Allow the entities that abbreviate a namespace, as many editors write, and no others."""

    def check_entity(entity: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) > _LONGEST_ENTITY:
            raise InputError(
                f"{name}: the entity {entity!r} is external, nested or long; write it out in place."
            )

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = check_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(f"{name}: not valid XML ({error}); export it again as SKOS.") from error
