"""One offline HTML page: the picture, the map's data, and our own style and script, inlined."""

import json
from html import escape
from importlib.resources import files
from string import Template

from gistmap.formats.mapjson import to_data
from gistmap.formats.plain import one_line
from gistmap.formats.svg import draw_svg
from gistmap.records import ConceptMap


def draw_page(concept_map: ConceptMap) -> str:
    subject = ", ".join(concept.label for concept in concept_map.concepts[:3])
    return Template(_asset("page.html")).substitute(
        title=escape(one_line(subject) or "Concept map"),
        style=_asset("page.css"),
        picture=draw_svg(concept_map),
        # With no "<" left in it, the data cannot close its own <script> element.
        data=json.dumps(to_data(concept_map), ensure_ascii=False).replace("<", "\\u003c"),
        script="\n".join(map(_asset, ("viewport.js", "evidence.js", "page.js"))),
    )


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
