"""Drops running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gistmap.reading._pdf.lines import Page, Row, Style

_DIGITS = re.compile(r"\d+")
_FOLIO = re.compile(r"\W*(?:page )?(?:\d{1,5}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_DEPTH = 3
"""The most baselines in a header or footer."""


def without_furniture(pages: Sequence[Page], body: Style) -> list[Page]:
    margins = [list(_margins(page, body)) for page in pages]
    repeats = Counter(key for rows in margins for key in {_key(row) for row in rows})
    places = Counter(round(row[0].y) for rows in margins for row in rows if repeats[_key(row)] > 1)

    def is_furniture(row: Row, number: int, height: float) -> bool:
        first, words = row[0], " ".join(line.text for line in row).split()
        if any(_FOLIO.fullmatch(line.text) for line in (first, row[-1])):
            return True
        if first.size > 1.15 * body.size:  # "Chapter 2" repeats too.
            return repeats[_key(row)] > max(2, len(pages) / 2)
        if repeats[_key(row)] > 1:
            return True
        if first.note or (words[-1].endswith(".") and len(words) > 8):
            return False
        # A header that names its section may be unique, but it sits where the others do.
        if places[round(first.y)] > max(2, len(pages) / 4):
            return True
        outermost = min(first.y, height - first.y) < 0.06 * height
        numbered = str(number) in (words[0], words[-1])
        return first.size < 0.95 * body.size and (outermost or numbered)

    cleaned = []
    for number, (page, rows) in enumerate(zip(pages, margins, strict=True), start=1):
        dropped = {id(row) for row in rows if is_furniture(row, number, page.height)}
        cleaned.append(Page([row for row in page.rows if id(row) not in dropped], page.height))
    return cleaned


def _key(row: Row) -> tuple[str, int]:
    return _DIGITS.sub("0", " ".join(line.text for line in row)), round(row[0].y / 4)


def _margins(page: Page, body: Style) -> Iterator[Row]:
    """The few rows near the top and bottom that a gap sets apart from the rest."""
    rows = sorted(page.rows, key=lambda row: row[0].y)
    gap = 1.25 * body.leading * body.size
    for edge, inwards in ((0.0, rows), (page.height, rows[::-1])):
        apart = depth = 0
        for count, row in enumerate(inwards, start=1):
            if depth == _DEPTH or abs(row[0].y - edge) > 0.2 * page.height:
                break
            step = abs(inwards[count][0].y - row[0].y) if count < len(rows) else page.height
            depth += step > 2
            # Browsers print their small header right above the text.
            small = row[0].size < 0.85 * body.size and abs(row[0].y - edge) < 0.04 * page.height
            if step > gap or small or _FOLIO.fullmatch(row[0].text):
                apart = count
            if step > gap and abs(row[0].y - edge) + step > 0.08 * page.height:
                break
        yield from inwards[:apart]
