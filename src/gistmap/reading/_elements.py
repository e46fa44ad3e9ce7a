"""A tree of HTML elements as passages. Web pages, EPUB chapters and Markdown all end up here."""

import re
from collections.abc import Iterator

from gistmap.reading._prose import Prose
from gistmap.reading._trees import Element, text_of
from gistmap.records import Passage


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = words("h1 h2 h3 h4 h5 h6")
_CELLS = words("td th")
_BLOCKS = (HEADINGS | _CELLS) | words("""
    address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li main menu nav ol p pre section summary
    table tr ul""")
_UNREAD_TAGS = words("""
    audio button canvas caption del dialog figcaption iframe nav noembed noframes noscript object
    pre rp rt s script select style svg template textarea title video""")
_UNREAD_KINDS = words("""
    backlink biblioentry bibliography caption citation colophon copyright-page endnote endnotes
    figcaption footnote footnote-number footnote-ref footnote-reference footnotes headerlink index
    landmarks linenum loi lot mw-editsection noteref page-list pagebreak pagenum pg-boilerplate
    rearnote rearnotes references reflist screen-reader-text sr-only thumbcaption toc
    visually-hidden visuallyhidden wp-caption-text""")
_FORMULA_TAGS = words("math mjx-container")
_FORMULA_KINDS = words("equation katex math mathjax mwe-math-element")
_PERMALINKS = words("# ¶ § ↩ ↑ 🔗")
_KIND_ATTRIBUTES = ("class", "role", "epub:type", "data-type")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def read_elements(root: Element) -> list[Passage]:
    prose = Prose()
    # A stack of generators stands in for recursion, which a page's depth could exhaust.
    stack = [_read(root, prose, heading=False, linked=False)]
    while stack:
        if (step := next(stack[-1], None)) is None:
            stack.pop()
        else:
            child, heading, linked = step
            stack.append(_visit(child, prose, heading=heading, linked=linked))
    prose.end_paragraph()
    return prose.passages


def is_hidden(element: Element) -> bool:
    return (
        element.get("hidden") not in (None, "until-found")
        or _HIDING_STYLE.search(element.get("style", "")) is not None
    )


_Steps = Iterator[tuple[Element, bool, bool]]
"""The children to visit, and whether each is within a heading and within a link."""


def _visit(element: Element, prose: Prose, *, heading: bool, linked: bool) -> _Steps:
    tag, kinds = element.tag, _kinds(element)
    if tag == "body":  # It may be hidden until a script runs, or be of the class "index".
        yield from _read(element, prose, heading=heading, linked=linked)
        return
    if tag in _BLOCKS or (tag == "br" and _follows_break(element)):
        prose.end_paragraph(heading=heading)
    if tag in _UNREAD_TAGS or kinds & _UNREAD_KINDS or is_hidden(element):
        return
    if tag == "a" and (element.text or "").strip() in _PERMALINKS:
        return
    if tag in _FORMULA_TAGS or kinds & _FORMULA_KINDS:
        prose.add_formula(text_of(element))
    elif tag == "br":
        prose.add(" ")
    elif tag == "sup":
        if not linked and element.find(".//a") is None:
            prose.add_superscript(text_of(element))
    elif tag in _CELLS:
        with prose.cell():
            yield from _read(element, prose, heading=heading, linked=linked)
            prose.end_paragraph(heading=heading)
    else:
        heading = heading or tag in HEADINGS or "heading" in element.get("role", "")
        linked = linked or (tag == "a" and "href" in element.attrib)
        yield from _read(element, prose, heading=heading, linked=linked)
        if tag in _BLOCKS:
            prose.end_paragraph(heading=heading)


def _read(element: Element, prose: Prose, *, heading: bool, linked: bool) -> _Steps:
    prose.add(element.text, linked=linked)
    for child in element:
        yield child, heading, linked
        prose.add(child.tail, linked=linked)


def _kinds(element: Element) -> set[str]:
    declared = " ".join(value for name, value in element.items() if name in _KIND_ATTRIBUTES)
    return {kind.removeprefix("doc-") for kind in declared.lower().split()}


def _follows_break(element: Element) -> bool:
    """Old pages part their paragraphs with two line breaks."""
    before = element.getprevious()
    return before is not None and before.tag == "br" and not (before.tail or "").strip()
