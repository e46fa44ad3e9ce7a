"""CXL, the XML that CmapTools imports and exports.

A relation is a linking phrase with a connection from its source and another to its target.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gistmap.formats._drawing import Box, Scene, compose
from gistmap.formats._plain import as_text, one_line
from gistmap.formats._quoting import Sources
from gistmap.formats._triples import from_triples
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE

_NAMESPACE = "http://cmap.ihmc.us/xml/cmap/"
_UNLABELLED = "????"  # What CmapTools shows and saves until a label is typed.
# In the order that CmapTools keeps their lists.
_KINDS = (
    "concept", "linking-phrase", "connection",
    "concept-appearance", "linking-phrase-appearance", "connection-appearance",
)  # fmt: skip


def dump_cxl(concept_map: ConceptMap) -> str:
    scene = compose(concept_map)
    root = Element("cmap", xmlns=_NAMESPACE)
    sheet = SubElement(root, "map", width=str(scene.width), height=str(scene.height))
    lists = {kind: SubElement(sheet, f"{kind}-list") for kind in _KINDS}
    for kind, name, attributes in _elements(scene, Sources(concept_map)):
        SubElement(lists[kind], kind, {"id": name} | {k: v for k, v in attributes.items() if v})
    indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{declaration}\n<!-- {SIGNATURE} -->\n{tostring(root, encoding='unicode')}\n"


def _elements(scene: Scene, sources: Sources) -> Iterator[tuple[str, str, dict[str, str]]]:
    """The kind, id and other attributes of each element."""
    for node in scene.nodes:
        concept, name = node.concept, f"c{node.concept.id}"
        aliases = "\n".join(map(one_line, concept.aliases))
        colours = {
            "background-color": _rgba(node.theme.fill),
            "border-color": _rgba(node.theme.outline),
        }
        yield "concept", name, {"label": _label(concept.label, node.box), "long-comment": aliases}
        yield "concept-appearance", name, _appearance(node.box) | colours
    for index, arrow in enumerate(scene.arrows):
        relation, name = arrow.relation, f"r{index}"
        label, quoted = _label(relation.label, arrow.box), "\n".join(sources.quotations(relation))
        yield "linking-phrase", name, {"label": label, "long-comment": quoted}
        yield "linking-phrase-appearance", name, _appearance(arrow.box)
        line = {
            "from-pos": "center",
            "to-pos": "center",
            "style": "dashed" if relation.implied else "solid",
            "arrowhead": "if-to-concept",
        }
        for start, end in (f"c{relation.source}", name), (name, f"c{relation.target}"):
            yield "connection", f"{start}-{end}", {"from-id": start, "to-id": end}
            yield "connection-appearance", f"{start}-{end}", line


def _label(label: str, box: Box) -> str:
    """The label in the lines that fit its box, unless they cut it short or break a word."""
    whole = one_line(label)
    fitted = "\n".join(box.text.lines)
    return (fitted if one_line(fitted) == whole else whole) or _UNLABELLED


def _appearance(box: Box) -> dict[str, str]:
    sizes = {"x": box.centre.x, "y": box.centre.y, "width": box.width, "height": box.height}
    sizes["font-size"] = box.text.size
    return {"font-name": "Arial"} | {name: str(round(size)) for name, size in sizes.items()}


def _rgba(colour: str) -> str:
    return ",".join(map(str, bytes.fromhex(colour.removeprefix("#") + "ff")))


def parse_cxl(data: bytes) -> ConceptMap:
    """The concepts and propositions. Boxes with the same label are one concept."""
    root = _parse_xml(data)
    if root.find("{*}map") is None:
        raise ValueError("it is not a CXL map; in CmapTools, export it as a CXL file")
    concepts, phrases = _labels(root, "concept"), _labels(root, "linking-phrase")
    connections = [(e.get("from-id"), e.get("to-id")) for e in root.iter("{*}connection")]
    return from_triples(list(_triples(concepts, phrases, connections)), concepts.values())


def _labels(root: Any, kind: str) -> dict[str, str]:
    return {
        element.get("id"): one_line(element.get("label", "")) or _UNLABELLED
        for element in root.iter("{*}" + kind)
    }


def _triples(
    concepts: Mapping[str, str], phrases: Mapping[str, str], connections: list[tuple[str, str]]
) -> Iterator[tuple[str, str, str]]:
    """A phrase joins each concept that leads to it with each other concept that it leads to."""
    targets = defaultdict(list)
    for start, end in dict.fromkeys(connections):
        if end in concepts:
            targets[start].append(end)
    for start, end in dict.fromkeys(connections):
        if start in concepts and end in concepts:
            yield concepts[start], "", concepts[end]
        elif start in concepts and end in phrases:
            for target in targets[end]:
                if target != start:
                    yield concepts[start], phrases[end], concepts[target]


def _parse_xml(data: bytes) -> Any:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        # An editor that changes a file's encoding leaves the declaration as it was.
        text = re.sub(r"\A\s*<\?xml[^>]*>", "", as_text(data))
        try:
            root = etree.fromstring(text.encode(), parser)
        except etree.XMLSyntaxError as error:
            raise ValueError(
                f"it is not valid XML (line {error.lineno}); export it again"
            ) from error
    # Whatever the parser is told, entities in an attribute expand once that is read.
    doctype: Any = root.getroottree().docinfo.internalDTD
    if doctype is not None and doctype.entities():
        raise ValueError("it declares XML entities, which CXL never does; export it again")
    return root
