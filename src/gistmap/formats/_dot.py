"""Graphviz's DOT, with no positions, so that any of its engines can lay the map out."""

from gistmap.formats._plain import one_line
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE

# Graphviz reads backslash escapes and entities in a label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def dump_dot(concept_map: ConceptMap) -> str:
    statements = [
        'node [shape=box, style=rounded, fontname="Helvetica"]',
        'edge [fontname="Helvetica", fontsize=12]',
        *(f"{concept.id} [label={_quoted(concept.label)}]" for concept in concept_map.concepts),
    ]
    for relation in concept_map.relations:
        label, style = _quoted(relation.label), ", style=dashed" if relation.implied else ""
        statements.append(f"{relation.source} -> {relation.target} [label={label}{style}]")
    body = "".join(f"  {statement};\n" for statement in statements)
    return f"// {SIGNATURE}\ndigraph {{\n{body}}}\n"


def _quoted(label: str) -> str:
    return f'"{one_line(label).translate(_ESCAPES)}"'
