"""The picture as PNG and PDF: Graphviz's Cairo renderer paints a scene that is already laid out."""

import math
import os
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

from gistmap.errors import OutputError
from gistmap.formats._drawing import Box, Point, Scene, compose
from gistmap.formats._drawing.text import FONTS, Text
from gistmap.formats._drawing.themes import INK, LINE, PAPER, RELATION_INK
from gistmap.records import ConceptMap
from gistmap.support.signature import SIGNATURE

_INCH = 72  # points
_PNG_HEADER = 33
_MOST_PIXELS = 24e6


def draw_png(concept_map: ConceptMap) -> bytes:
    """Two pixels a point, for sharp screens; fewer if the image would be huge."""
    scene = compose(concept_map)
    scale = min(2, math.sqrt(_MOST_PIXELS / (scene.width * scene.height)))
    png = _render(scene, "png", dpi=_INCH * scale)
    chunk = b"tEXtComment\0" + SIGNATURE.encode()
    signed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEADER] + signed + png[_PNG_HEADER:]


def draw_pdf(concept_map: ConceptMap) -> bytes:
    pdf = _render(compose(concept_map), "pdf", dpi=_INCH)
    # Without its date the file is repeatable. Spaces keep the offsets in its index true.
    pdf = re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), pdf)
    body, keyword, end = pdf.rpartition(b"startxref")
    return body + f"% {SIGNATURE}\n".encode() + keyword + end


@contextmanager
def _muted() -> Iterator[None]:
    """Graphviz's bundled Fontconfig prints warnings about any newer system's settings."""
    with Path(os.devnull).open("wb") as nowhere:
        stderr = os.dup(2)
        try:
            os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)


@_muted()
def _render(scene: Scene, ending: str, dpi: float) -> bytes:
    import pygraphviz

    _check_fonts()
    graph = pygraphviz.AGraph(
        _background=_arrows(scene),
        bgcolor=PAPER,
        dpi=dpi,
        pad=0,
        margin=0,
        notranslate=True,
    )
    graph.node_attr.update(shape="box", style="rounded,filled", fixedsize="shape", margin=0)
    # Graphviz crops to the nodes, so an unseen one holds the margins open.
    paper = _place(scene, Point(scene.width / 2, scene.height / 2), scene.width, scene.height)
    graph.add_node("paper", style="invis", label="", **paper)
    boxes = [(arrow.box, PAPER, PAPER, RELATION_INK) for arrow in scene.arrows]
    boxes += [(node.box, node.theme.fill, node.theme.outline, INK) for node in scene.nodes]
    widths = _real_widths([box.text for box, *_ in boxes])
    for name, ((box, fill, outline, ink), width) in enumerate(zip(boxes, widths, strict=True)):
        graph.add_node(
            name,
            fillcolor=fill,
            color=outline,
            penwidth=1.3,
            fontcolor=ink,
            **_place(scene, box.centre, box.width, box.height),
            **_label(box.text, _shrinkage(box, width)),
        )
    return bytes(graph.draw(format=ending, prog="nop2"))


def _place(scene: Scene, centre: Point, width: float, height: float) -> dict[str, Any]:
    """Graphviz's y runs up, and its sizes are in inches."""
    position = f"{centre.x:.1f},{scene.height - centre.y:.1f}"
    return {"pos": position, "width": width / _INCH, "height": height / _INCH}


def _arrows(scene: Scene) -> str:
    """The arrows as xdot drawing operations, which Graphviz paints exactly as given."""

    def counted(text: str) -> str:
        return f"{len(text)} -{text}"

    def points(corners: tuple[Point, ...]) -> str:
        return f"{len(corners)} " + " ".join(f"{x:.1f} {scene.height - y:.1f}" for x, y in corners)

    operations = [f"c {counted(LINE)} C {counted(LINE)} S {counted('setlinewidth(1.4)')}"]
    for arrow in scene.arrows:
        operations.append(f"S {counted('dashed' if arrow.relation.implied else 'solid')}")
        operations.extend(f"L {points(leg)}" for leg in arrow.legs)
        operations.append(f"S {counted('solid')} P {points(arrow.head)}")
    return " ".join(operations)


def _label(text: Text, scale: float = 1) -> dict[str, Any]:
    # Graphviz reads backslash escapes and entities in a label, and takes <...> for markup.
    lines = (escape(line, quote=False).replace("\\", "&#92;&#92;") for line in text.lines)
    return {
        "label": "\\n".join(lines) or " ",
        "fontname": ",".join(FONTS) + (" bold" if text.bold else ""),
        "fontsize": text.size * scale,
    }


def _real_widths(texts: list[Text]) -> list[float]:
    """How wide the texts come out in the fonts that this machine has."""
    import pygraphviz

    graph = pygraphviz.AGraph()
    for name, text in enumerate(texts):
        graph.add_node(name, shape="plain", pos="0,0", **_label(text))
    graph.layout("nop2")
    return [float(node.attr["width"]) * _INCH for node in graph.nodes()]


def _check_fonts() -> None:
    """With no font at all, as in a slim container, every character is the same empty box."""
    probes = [Text((character * 10,), 20, bold=False) for character in "iW\u0378"]  # unassigned
    if len(set(_real_widths(probes))) == 1:
        raise OutputError(
            "Cannot draw a PNG or PDF: this machine has no fonts; install one "
            "(on Debian, fonts-liberation) or write .svg or .html instead."
        )


def _shrinkage(box: Box, real_width: float) -> float:
    """A stand-in font may use half of the box's padding; beyond that it is set smaller."""
    room = (box.width + box.text.width) / 2
    return room / max(room, real_width)
