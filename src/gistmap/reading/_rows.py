"""A table of documents, such as a literature database's export: a row is a document."""

from collections.abc import Iterator
from dataclasses import replace

from gistmap.errors import InputError
from gistmap.reading._parts import Part, finished
from gistmap.reading._plain import read_plain, tidy
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage
from gistmap.tables import Table, parse_table

_TEXT_COLUMNS = ("text", "full text", "abstract", "abstract note", "ab", "body", "content")
_TITLE_COLUMNS = ("title", "article title", "document title", "ti", "headline")
_FEWEST_WORDS = 4
_TABLE = "table"


def read_rows(data: bytes, ending: str, text_column: str | None) -> Iterator[Part]:
    try:
        table = parse_table(
            data,
            _TABLE + ending,
            required=[text_column] if text_column else [],
            likely=_TEXT_COLUMNS + _TITLE_COLUMNS,
        )
        column = table.columns[table.find(text_column or _text_column(table))]
        heads = [name for name in table.columns if _fold(name) in _TITLE_COLUMNS and name != column]
        titles = table.column(heads[0]) if heads else [""] * len(table)
    except InputError as error:
        cause = str(error).removeprefix(_TABLE + ending).strip(":,. ")
        raise Unreadable(f"unusable table: {cause}") from error
    note: str | None = f"reading the column {column!r}"
    for row, (title, text) in enumerate(zip(titles, table.column(column), strict=True), 1):
        body = list(read_plain(text, headings=False))
        heading = [Passage(tidy(title), heading=True)] if body and tidy(title) else []
        yield replace(finished([*heading, *body]), name=f"row {row}", note=note)
        note = None


def _text_column(table: Table) -> str:
    """The wordiest column with a name such as "abstract", or else the wordiest of all."""
    words = {
        name: sum(len(row[at].split()) for row in table.rows if isinstance(row[at], str))
        for at, name in enumerate(table.columns)
    }
    named = [name for name in words if _fold(name) in _TEXT_COLUMNS and words[name]]
    best = max(named or words, key=words.__getitem__)
    if not named and words[best] < _FEWEST_WORDS * max(len(table), 1):
        raise InputError(
            f"no column holds sentences. Name one of {table.listing()} with --text-column"
        )
    return best


def _fold(name: str) -> str:
    return name.strip().casefold().replace("_", " ")
