"""JSON Canvas, which Obsidian opens as a board of cards."""

import json
from typing import Any

from gistmap.formats._drawing import Box, Node, compose
from gistmap.formats._markdown import escape
from gistmap.formats._plain import one_line
from gistmap.records import ConceptMap

_SCALE = 2  # A card pads its text far more than a drawing's box does.


def dump_canvas(concept_map: ConceptMap) -> str:
    scene = compose(concept_map)
    boxes = {node.concept.id: node.box for node in scene.nodes}
    edges = [
        {
            "id": f"r{index}",
            "fromNode": f"c{relation.source}",
            "fromSide": _side(boxes[relation.source], facing=boxes[relation.target]),
            "toNode": f"c{relation.target}",
            "toSide": _side(boxes[relation.target], facing=boxes[relation.source]),
            "label": one_line(relation.label),
        }
        for index, relation in enumerate(concept_map.relations)
    ]
    canvas = {"nodes": list(map(_card, scene.nodes)), "edges": edges, "generator": "gistmap"}
    return json.dumps(canvas, ensure_ascii=False, indent=2) + "\n"


def _card(node: Node) -> dict[str, Any]:
    box = node.box
    return {
        "id": f"c{node.concept.id}",
        "type": "text",
        "text": escape(node.concept.label),
        "x": round(_SCALE * (box.centre.x - box.width / 2)),
        "y": round(_SCALE * (box.centre.y - box.height / 2)),
        "width": round(_SCALE * box.width),
        "height": round(_SCALE * box.height),
        "color": node.theme.outline,
    }


def _side(box: Box, facing: Box) -> str:
    across, down = facing.centre.x - box.centre.x, facing.centre.y - box.centre.y
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return "bottom" if down > 0 else "top"
