"""Telling a table's format, by its content first and its ending second."""

import re
from collections.abc import Iterable
from pathlib import Path

from gistmap.errors import InputError
from gistmap.records import StrPath
from gistmap.support.decoding import decode
from gistmap.tables._delimited import parse_delimited
from gistmap.tables._grid import Header
from gistmap.tables._jsonl import is_json, parse_jsonl
from gistmap.tables._table import Table, fold
from gistmap.tables._xlsx import parse_xlsx

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FENCED = re.compile(r"\s*```\w*(?=[\r\n])(.*[\r\n])```\s*", re.DOTALL)


def read_table(
    path: StrPath, *, required: Iterable[str] = (), likely: Iterable[str] = (), header: bool = True
) -> Table:
    """`parse_table` for a file."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    return parse_table(data, str(path), required=required, likely=likely, header=header)


def parse_table(
    data: bytes,
    name: str,
    *,
    required: Iterable[str] = (),
    likely: Iterable[str] = (),
    header: bool = True,
) -> Table:
    """Read a table, leaving out its title and its empty rows. A list has one column, "phrase".

    Args:
        name: What messages call the table. Its ending settles what the content leaves open.
        required: Columns that must be there. They also show which row is the header.
        likely: Names that show the header too, but need not be there.
        header: False if the first row is data. The columns are then "column_1" and so on.
    """
    required = list(required)
    hints = Header(header, frozenset(map(fold, required)), frozenset(map(fold, likely)))
    table = _parse(data, name, hints)
    if not table.columns:
        raise InputError(f"{name}: empty.")
    for column in required:
        table.find(column)
    return table


def _parse(data: bytes, name: str, header: Header) -> Table:
    if data.startswith(_ZIP):
        return parse_xlsx(data, name, header)
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name}: an old or password-protected workbook; save it as .xlsx or .csv."
        )
    text = decode(data)
    if text is None:
        raise InputError(f"{name}: not text in an encoding we know; save it as UTF-8 or .xlsx.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name}: not text, for line {line} holds a NUL byte; export it again.")
    if fenced := _FENCED.fullmatch(text):  # Pasted from Markdown.
        text = fenced[1]
    if not text or text.isspace():
        raise InputError(f"{name}: empty.")
    ending = Path(name).suffix.lower()
    if is_json(text, ending):
        return parse_jsonl(text, name)
    return parse_delimited(text, name, ending, header)
