"""Follows paragraphs across columns and pages, past the notes and figures in their way."""

import re
from collections.abc import Iterator, Sequence

from gistmap.reading._hyphens import Speller
from gistmap.reading._pdf.lines import same_size
from gistmap.reading._pdf.paragraphs import Paragraph
from gistmap.reading._plain import tidy
from gistmap.records import Passage

_LOOKAHEAD = 80
_LONGEST_CHAIN = 100
_FARTHEST = 3
"""Pages, since whole pages of figures may interrupt a sentence."""

_BOUNDARY = re.compile(
    r"""(?<!\b[A-Z])(?<!\b(?:al|Dr|Mr|Ms|St|vs|cf|Eq|No|pp))(?<!\b(?:Fig|Mrs|e\.g|i\.e))(?<!Prof)
    [.!?…]["'”’)\]]*\ (?=["'“‘(\[]*[^\W_a-z])""",
    re.VERBOSE,
)


def find_passages(paragraphs: Sequence[Paragraph]) -> list[Passage]:
    speller = Speller("\n\n".join(paragraph.text for paragraph in paragraphs))
    passages: list[Passage] = []
    taken: set[int] = set()
    for start in range(len(paragraphs)):
        chain: list[Paragraph] = []
        at: int | None = start
        while at is not None and at not in taken and len(chain) < _LONGEST_CHAIN:
            taken.add(at)
            chain.append(paragraphs[at])
            at = _sequel(paragraphs, at, taken)
        if chain:
            passages += _by_page(chain, speller)
    # An aside that a paragraph passed may be on an earlier page than that paragraph's end.
    passages.sort(key=lambda passage: passage.page or 0)
    return [passage for passage in passages if any(map(str.isalpha, passage.text))]


def _sequel(paragraphs: Sequence[Paragraph], at: int, taken: set[int]) -> int | None:
    """Where the sentence that a paragraph leaves unfinished goes on."""
    head = paragraphs[at]
    if head.heading or head.finished:
        return None
    past_heading = False
    for index in range(at + 1, min(at + _LOOKAHEAD, len(paragraphs))):
        tail = paragraphs[index]
        if tail.page > head.page + _FARTHEST:
            break
        past_heading |= tail.heading
        if index in taken or _is_aside(tail, head):
            if head.full and not head.caption:
                continue
            break
        if tail.item:
            break
        moved = tail.page > head.page or tail.first.y < head.last.y
        if tail.text[0].islower():
            return index if head.full or moved else None
        return index if head.full and moved and not past_heading and not head.first.note else None
    return None


def _is_aside(paragraph: Paragraph, head: Paragraph) -> bool:
    label = paragraph.text.count(" ") < 4 and not (paragraph.finished or paragraph.full)
    return (
        label
        or paragraph.heading
        or paragraph.caption
        or paragraph.first.note
        or not same_size(head.last.size, paragraph.first.size)
    )


def _by_page(chain: list[Paragraph], speller: Speller) -> Iterator[Passage]:
    """Cuts after each sentence that crosses to another page."""
    text, page = "", chain[0].page
    for part in chain:
        seam = len(text)
        text = speller.unwrap(f"{text}\n{part.text}" if text else part.text)
        if part.page > page and (boundary := _BOUNDARY.search(text, seam)):
            yield Passage(tidy(text[: boundary.end()]), page)
            text, page = text[boundary.end() :], part.page
    yield Passage(tidy(text), page, chain[0].heading)
