"""One offline HTML page: the pictures, the map's data, and our own style and script, inlined."""

import json
from html import escape
from importlib.resources import files
from string import Template

from gistmap.english.lemmas import lemma_key
from gistmap.formats._mapjson import to_data
from gistmap.formats._plain import one_line
from gistmap.formats._svg import draw_svg
from gistmap.records import ConceptMap

_STYLES = ("page.css", "picture.css", "panel.css")
# They become one module, so each may use what those before it declare.
_SCRIPTS = (
    "dom.js", "viewport.js", "picture.js", "rules.js", "saving.js", "documents.js", "evidence.js",
    "editing.js", "concept.js", "outline.js", "search.js", "page.js",
)  # fmt: skip


def draw_page(concept_map: ConceptMap) -> str:
    subject = ", ".join(concept.label for concept in concept_map.concepts[:3])
    return Template(_asset("page.html")).substitute(
        title=escape(one_line(str(concept_map.settings.get("focus") or subject)) or "Concept map"),
        style="\n".join(map(_asset, _STYLES)),
        picture=draw_svg(concept_map),
        alternatives="".join(map(draw_svg, concept_map.alternatives)),
        data=_inline(to_data(concept_map)),
        keys=_inline(_keys(concept_map)),
        script="\n".join(map(_asset, _SCRIPTS)),
    )


def _keys(concept_map: ConceptMap) -> list[tuple[str, str]]:
    """Which labels a corrections file takes for one phrase, so the page can avoid conflicts."""
    labels = {
        label
        for shown in (concept_map, *concept_map.alternatives)
        for concept in shown.concepts
        for label in (concept.label, *concept.aliases)
    }
    for _, *names in concept_map.settings.get("corrections") or ():
        labels.update(filter(None, names))
    return [(label.lower(), lemma_key(label)) for label in sorted(labels)]


def _inline(data: object) -> str:
    """With no "<" left in it, the data cannot close its own <script> element."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
