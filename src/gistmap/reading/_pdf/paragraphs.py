"""Cuts a block of lines into paragraphs, list items and headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gistmap.reading._pdf.blocks import Block
from gistmap.reading._pdf.lines import BULLET, NUMBER, Line, Style

_STOP = re.compile(r"""[.!?:…]["'”’)\]]*$""")
_CAPTION = re.compile(r"(?i:fig(?:ure|\.)?|table|algorithm|listing) ?[A-Z]?[\dIVX][\d.]*")
_LONGEST_HEADING = 25


@dataclass(frozen=True, slots=True)
class Paragraph:
    """As much of a paragraph as one column holds. `text` has a newline after each line."""

    text: str
    page: int
    first: Line
    last: Line
    heading: bool
    item: bool
    full: bool
    """Its last line reaches the margin, so it may go on elsewhere."""

    @property
    def finished(self) -> bool:
        return ends_sentence(self.last.text)

    @property
    def caption(self) -> bool:
        label = _CAPTION.match(self.text)
        return bool(label and not self.text[label.end() :].lstrip(" \n,)")[:1].islower())


def ends_sentence(text: str) -> bool:
    return bool(_STOP.search(text[-5:])) and not text.endswith(("et al.", "e.g.", "i.e.", "Fig."))


def find_paragraphs(block: Block, page: int, body: Style) -> Iterator[Paragraph]:
    groups = [[block.lines[0]]]
    for above, line in pairwise(block.lines):
        if _starts_anew(groups[-1], above, line, block):
            groups.append([])
        groups[-1].append(line)
    for lines in groups:
        first, last = lines[0], lines[-1]
        text = "\n".join(line.text for line in lines)
        heading = _is_heading(text, lines, body)
        label = BULLET.match(text) or (None if heading else NUMBER.match(text))
        width = block.right - block.left
        full = width > 12 * last.size and block.right - last.right < max(6 * last.size, width / 6)
        if text := text[label.end() if label else 0 :].strip():
            yield Paragraph(text, page, first, last, heading, bool(label) or first.note, full)


def _starts_anew(lines: list[Line], above: Line, line: Line, block: Block) -> bool:
    em, stopped = line.size, ends_sentence(above.text)
    # The room that was left above, had the line's first word been set there.
    word = len(line.text.partition(" ")[0]) + 1
    room = block.right - above.right - word * (line.right - line.left) / len(line.text)
    if line.note and (stopped or lines[0].note):
        return True
    if BULLET.match(line.text) or NUMBER.match(line.text):
        # Wrapping can put a dash or "12." first on a line, but only in mid-sentence.
        listed = BULLET.match(lines[0].text) or NUMBER.match(lines[0].text)
        if stopped or listed or room > 2 * em or line.text[0] in "•◦▪■●":
            return True
    if line.text[0].islower():
        return False
    if above.bold != line.bold and (stopped or room > em):
        return True
    if stopped:
        hanging = len(lines) == 1 and room < 0
        return room > 1.5 * em or (line.left - above.left > 0.7 * em and not hanging)
    centred = abs(above.left + above.right - line.left - line.right) < em
    return room > max(4 * em, 0.3 * (block.right - block.left)) and not centred


def _is_heading(text: str, lines: list[Line], body: Style) -> bool:
    if len(lines) > 4 or len(text.split()) > _LONGEST_HEADING or text.endswith((".", ",", ";")):
        return False
    size = lines[0].size / body.size
    bold = not body.bold and all(line.bold for line in lines)
    return size > 1.12 or (bold and size > 0.88 and not text[0].islower())
