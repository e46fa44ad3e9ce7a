"""Markdown's prose as passages, without its code, tables and pictures."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from gistmap.reading.plain import tidy
from gistmap.records import Passage

_FRONT_MATTER = re.compile(r"\A---\s*\n\w[\w-]*:.*?\n(?:---|\.\.\.)\s*\n", re.DOTALL)


def read_markdown(text: str) -> Iterator[Passage]:
    tokens = MarkdownIt().enable("table").parse(_FRONT_MATTER.sub("", text))
    for opening, inline in pairwise(tokens):
        if opening.type in ("paragraph_open", "heading_open"):
            words = "".join(
                " " if child.type.endswith("break") else child.content
                for child in inline.children or ()
                if child.type in ("text", "code_inline", "softbreak", "hardbreak")
            )
            if words := tidy(words):
                yield Passage(words, heading=opening.type == "heading_open")
