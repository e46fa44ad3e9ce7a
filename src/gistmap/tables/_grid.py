"""From a grid of cells to a table: find the header, drop empty rows, square ragged ones."""

import logging
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from gistmap.tables._table import Format, Row, Table, as_text, fold

Record = tuple[int, Row]
"""A row and the line on which it starts."""

SAMPLE = 200
"""How many rows decide a table's layout."""

_TITLE_ROWS = 20
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Header:
    """What the caller knows of the header. Names are folded."""

    present: bool
    required: frozenset[str]
    likely: frozenset[str]

    def matches(self, row: Row) -> bool:
        return _holds(row, self.required or self.likely)

    def locate(self, sample: Sequence[Record]) -> int:
        """The header's position among the first rows; whatever is above it is a title."""
        top = [row for _, row in sample[:_TITLE_ROWS]]
        width = usual_width(sample)
        # A title fills its first cell only, or leaves most of the row empty.
        least = max(min(width, 2), width // 2 + 1)
        full = next((i for i, row in enumerate(top) if _reach(row) >= least), 0)
        # Further down, a name that is merely likely may well be data, unless a gap sets it off.
        named = [
            i
            for i, row in enumerate(top)
            if self.matches(row)
            and (self.required or i <= full or (width > 1 and sample[i][0] > sample[i - 1][0] + 1))
        ]
        if not self.required and width > 1 and not _is_prose(top[full]):
            named = [i for i in named if i >= full or _reach(top[i]) > 1]  # "Keywords" is a title.
        return next((i for i in named if i <= full and _reach(top[i]) > 1), (named or [full])[0])


def tabulate(name: str, format: Format, records: Iterable[Record], header: Header) -> Table:
    filled = filter(is_filled, records)
    sample = list(islice(filled, SAMPLE))
    columns: list[str] = []
    if header.present and sample:
        position = header.locate(sample)
        line, cells = sample[position]
        del sample[: position + 1]
        columns = [as_text(cell) for cell in cells[: _reach(cells)]]
        if position:
            log.info("%s: the header is on line %d; skipped what is above it.", name, line)
        if any(map(_NUMBER.fullmatch, columns)) and not header.matches(cells):
            log.warning("%s: took line %d for the header, though it holds numbers.", name, line)

    rows, lines = [], array("q")
    for line, row in chain(sample, filled):
        rows.append(row)
        lines.append(line)

    named = len(columns)
    long = [i for i, row in enumerate(rows) if len(row) > named and _reach(row) > named]
    width = max((_reach(rows[i]) for i in long), default=named)
    columns += [f"column_{number}" for number in range(named + 1, width + 1)]
    if long and header.present:
        log.warning(
            "%s: line %d has more cells than the header (%d in all do); kept them from %r on.",
            *(name, lines[long[0]], len(long), columns[named]),
        )
    padding = (None if format == "xlsx" else "",) * width
    for i, row in enumerate(rows):
        if len(row) != width:
            rows[i] = (row + padding)[:width]
    return Table(name, format, columns, rows, lines)


def is_filled(record: Record) -> bool:
    row = record[1]
    # The first cell nearly always settles it, and this runs for every row.
    return bool(row and (as_text(row[0]).strip() or _reach(row)))


def usual_width(sample: Sequence[Record]) -> int:
    """The commonest reach of a row; of two as common, the longer."""
    counts = Counter(_reach(row) for _, row in sample)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _reach(row: Row) -> int:
    """The length of a row without the empty cells at its end."""
    length = len(row)
    while length and not as_text(row[length - 1]).strip():
        length -= 1
    return length


def _is_prose(row: Row) -> bool:
    """Whether a space followed each separator, as in "Smith, John"."""
    return all(as_text(cell).startswith(" ") for cell in row[1:])


def _holds(row: Row, names: frozenset[str]) -> bool:
    return any(isinstance(cell, str) and fold(cell) in names for cell in row)
