"""The picture as SVG.

It is styled by attributes alone: every editor reads those, they cannot leak into a notebook, and
the page's style sheet overrides them.
"""

from html import escape

from gistmap.formats._drawing import Arrow, Box, Node, Point, compose
from gistmap.formats._drawing.text import FONTS, LEADING, is_tabulated
from gistmap.formats._drawing.themes import INK, LINE, PAPER, RELATION_INK
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE

_BASELINE = 0.35  # below the middle of a line, in ems


def draw_svg(concept_map: ConceptMap) -> str:
    """One <svg> element. Each `.concept` and `.relation` in it comes in the map's own order."""
    scene = compose(concept_map)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scene.width}" height="{scene.height}"'
        f' viewBox="0 0 {scene.width} {scene.height}" style="max-width:100%;height:auto"'
        f' font-family="{", ".join(FONTS)}" text-anchor="middle">',
        f"<!-- {SIGNATURE} -->",
        f'<rect class="paper" width="{scene.width}" height="{scene.height}" fill="{PAPER}"/>',
        *map(_relation, scene.arrows),
        *map(_concept, scene.nodes),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _concept(node: Node) -> str:
    paint = f'fill="{node.theme.fill}" stroke="{node.theme.outline}" stroke-width="1.3"'
    return f'<g class="concept">{_rectangle(node.box, 10, paint)}{_text(node.box, INK)}</g>'


def _relation(arrow: Arrow) -> str:
    legs = " ".join(f"M{_points(*leg)}" for leg in arrow.legs)
    dashes = ' stroke-dasharray="5 4"' if arrow.relation.implied else ""
    backing = _rectangle(arrow.box, 4, f'fill="{PAPER}"')
    return (
        '<g class="relation">'
        f'<path d="{legs}" fill="none" stroke="{LINE}" stroke-width="1.4"{dashes}/>'
        f'<polygon points="{_points(*arrow.head)}" fill="{LINE}"/>'
        f"{backing}{_text(arrow.box, RELATION_INK)}</g>"
    )


def _rectangle(box: Box, radius: float, paint: str) -> str:
    return (
        f'<rect x="{box.centre.x - box.width / 2:.1f}" y="{box.centre.y - box.height / 2:.1f}"'
        f' width="{box.width:.1f}" height="{box.height:.1f}" rx="{radius}" {paint}/>'
    )


def _text(box: Box, colour: str) -> str:
    text = box.text
    weight = ' font-weight="bold"' if text.bold else ""
    elements = []
    for row, line in enumerate(text.lines):
        y = box.centre.y + text.size * ((row - (len(text.lines) - 1) / 2) * LEADING + _BASELINE)
        # A stated length makes a wider stand-in font fit the box.
        fit = f' textLength="{text.measure(line):.1f}" lengthAdjust="spacingAndGlyphs"'
        elements.append(
            f'<text x="{box.centre.x:.1f}" y="{y:.1f}" font-size="{text.size}" fill="{colour}"'
            f"{weight}{fit if is_tabulated(line) else ''}>{escape(line)}</text>"
        )
    return "".join(elements)


def _points(*points: Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
