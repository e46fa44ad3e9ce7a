"""Writing a table's rows as they came, with new columns after them."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from operator import add
from pathlib import Path
from typing import Any, BinaryIO

from gistmap.errors import OutputError, UsageError
from gistmap.records import StrPath
from gistmap.support.atomic import replacing
from gistmap.tables._delimited import is_quoted_tsv
from gistmap.tables._table import Format, Row, Table, as_text
from gistmap.tables._xlsx import write_xlsx, xlsx_obstacle

Columns = Mapping[str, Sequence[Any]]

_FORMATS: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".txt": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_to_json = json.JSONEncoder(ensure_ascii=False, default=as_text).encode


def check_ending(path: StrPath) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise UsageError(f"Cannot write {path}: end its name in one of {', '.join(_FORMATS)}.")


def write_table(path: StrPath, added: Columns, table: Table | None = None) -> None:
    """Write the `added` columns, after those of `table` if given. The ending picks the format.

    Added text never starts a formula: in a CSV it gets an apostrophe, in XLSX it is typed as text.
    """
    check_ending(path)
    format = _FORMATS[Path(path).suffix.lower()]
    if table is None:
        length = len(next(iter(added.values())))
        table = Table(str(path), format, [], [()] * length, range(2, length + 2))
    if format == "xlsx" and (obstacle := xlsx_obstacle(_grid(table, added))):
        raise OutputError(f"Cannot write {path}: {obstacle}; write .csv or .jsonl instead.")
    with replacing(path) as draft:
        if format == "xlsx":
            write_xlsx(draft, _grid(table, added))
        else:
            with draft.open("wb") as file:
                _write_text(file, table, added, format, ",")


def print_table(stream: BinaryIO, added: Columns, table: Table) -> None:
    """As `write_table`, in the format that `table` came in: TSV for a list, CSV for a workbook."""
    formats: dict[Format, Format] = {"list": "tsv", "xlsx": "csv"}
    separator = table.separator if table.format == "csv" else ","
    _write_text(stream, table, added, formats.get(table.format, table.format), separator)
    stream.flush()


def _write_text(
    stream: BinaryIO, table: Table, added: Columns, format: Format, separator: str
) -> None:
    lines: Iterable[str]
    if format == "jsonl":
        lines = _json_lines(table, added)
    elif format == "tsv":
        lines = _plain_lines(table, added) or _quoted_lines(table, added, "\t")
    else:
        defused = {defuse(name): list(map(defuse, cells)) for name, cells in added.items()}
        lines = _quoted_lines(table, defused, separator)
    # JSON can spell half a surrogate pair, which UTF-8 cannot.
    stream.writelines(line.encode(errors="backslashreplace") for line in lines)


def _grid(table: Table, added: Columns) -> Iterator[Row]:
    extras = zip(*added.values(), strict=True) if added else repeat(())
    return chain([(*table.columns, *added)], map(add, table.rows, extras))


def defuse(cell: Any) -> Any:
    """The cell as a CSV must hold it, for no spreadsheet to take it for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _plain_lines(table: Table, added: Columns) -> list[str] | None:
    """TSV without quoting, if the table came that way and would be read back the same."""
    if not table.plain_quotes:
        return None
    lines = ["\t".join(map(as_text, row)) + "\n" for row in _grid(table, added)]
    text = "".join(lines)
    cells = len(lines) * (len(table.columns) + len(added))
    if sum(map(text.count, "\t\r\n")) != cells or is_quoted_tsv(text):
        return None
    return lines


def _quoted_lines(table: Table, added: Columns, separator: str) -> Iterator[str]:
    rows: Iterable[Iterable[Any]] = _grid(table, added)
    if table.format in ("jsonl", "xlsx"):
        rows = (map(as_text, row) for row in rows)
    # Before Python 3.13 a carriage return is quoted only if the writer's lines end with one.
    writer = csv.writer(_Echo(), delimiter=separator, lineterminator="\r\n")
    return (writer.writerow(row)[:-2] + "\n" for row in rows)


class _Echo:
    """A file that makes `writerow` return its line."""

    def write(self, line: str) -> str:
        return line


def _json_lines(table: Table, added: Columns) -> Iterator[str]:
    if table.json_lines and added:
        # Spliced, so that numbers keep their spelling and absent keys stay absent.
        extras = zip(*added.values(), strict=True)
        for line, cells in zip(table.json_lines, extras, strict=True):
            head = line[:-1].rstrip()
            tail = _to_json(dict(zip(added, cells, strict=True)))[1:]
            yield f"{head}{'' if head == '{' else ', '}{tail}\n"
        return
    rows = _grid(table, added)
    keys = _distinct(next(rows))
    for row in rows:
        yield _to_json(dict(zip(keys, row, strict=True))) + "\n"


def _distinct(names: Sequence[str]) -> list[str]:
    """A header may repeat a name, but an object may not repeat a key."""
    keys: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        key = name
        while key in keys or (key != name and key in names):
            key += f"_{number}"
        keys[key] = None
    return list(keys)
