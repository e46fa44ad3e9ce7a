"""A table in memory, and its columns by name."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any, Literal

from gistmap.errors import InputError

Row = tuple[Any, ...]
Format = Literal["list", "csv", "tsv", "jsonl", "xlsx"]


@dataclass(frozen=True)
class Table:
    """Rows with one cell for each column. Cells from JSON and XLSX keep their types."""

    name: str
    format: Format
    columns: Sequence[str]
    rows: Sequence[Row] = field(repr=False)
    lines: Sequence[int] = field(repr=False)
    """Where each row starts in its file or sheet, counted from 1."""

    # What it takes to write the rows back as they came.
    separator: str = "\t"
    plain_quotes: bool = False
    json_lines: Sequence[str] = field(default=(), repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    def find(self, name: str) -> int:
        """The position of a column. Case and surrounding spaces count only to settle a tie."""
        found = [i for i, column in enumerate(self.columns) if column == name] or [
            i for i, column in enumerate(self.columns) if fold(column) == fold(name)
        ]
        if not found:
            raise InputError(f"{self.name}: no column {name!r}; the columns are {self.listing()}.")
        if len(found) > 1:
            raise InputError(f"{self.name}: {len(found)} columns are called {name!r}; rename one.")
        return found[0]

    def column(self, name: str) -> list[str]:
        """The cells of a column, as text."""
        position = self.find(name)
        return [as_text(row[position]) for row in self.rows]

    def listing(self) -> str:
        """The columns' names, for a message."""
        return ", ".join(repr(column[:40]) for column in self.columns)


def fold(name: str) -> str:
    return name.strip().casefold()


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:  # Python writes a missing value to JSON as NaN.
        return ""
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, datetime) and cell.time() == time():  # A sheet has no plain dates.
        cell = cell.date()
    return cell.isoformat() if isinstance(cell, date) else str(cell)
