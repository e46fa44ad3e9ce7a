"""Excel's workbooks."""

import io
import logging
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gistmap.errors import InputError
from gistmap.tables._grid import SAMPLE, Header, Record, is_filled, tabulate
from gistmap.tables._table import Row, Table, as_text

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

log = logging.getLogger(__name__)


def parse_xlsx(data: bytes, name: str, header: Header) -> Table:
    """The first visible sheet with a header we know, or else with any rows."""
    try:
        sheets = _read_sheets(data)
    except Exception as error:  # Damage surfaces as whatever zipfile, zlib or the XML parser raise.
        raise InputError(
            f"{name}: damaged, or not a workbook; save it as .xlsx or .csv."
        ) from error
    if not sheets:
        return tabulate(name, "xlsx", [], header)
    known = (
        title
        for title, records in sheets.items()
        if header.matches(records[header.locate(records[:SAMPLE])][1])
    )
    title = next(known, next(iter(sheets)))
    if len(sheets) > 1:
        log.info("%s: read only the sheet %r, of %d.", name, title, len(sheets))
    return tabulate(name, "xlsx", sheets[title], header)


def _read_sheets(data: bytes) -> dict[str, list[Record]]:
    from openpyxl import load_workbook

    sheets = {}
    with warnings.catch_warnings(action="ignore"):  # About styles and extensions that it drops.
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some writers state a wrong size, which would lose rows.
                rows = map(tuple, sheet.iter_rows(values_only=True))
                sheets[sheet.title] = list(filter(is_filled, enumerate(rows, 1)))
    return {title: _without_margin(records) for title, records in sheets.items() if records}


def _without_margin(records: list[Record]) -> list[Record]:
    """A table need not start in column A."""
    margin = min(next(i for i, cell in enumerate(row) if as_text(cell)) for _, row in records)
    return [(line, row[margin:]) for line, row in records] if margin else records


def xlsx_obstacle(rows: Iterable[Row]) -> str | None:
    """Why a sheet cannot hold these rows unchanged, if it cannot."""
    for number, row in enumerate(rows, 1):
        if number > _MOST_ROWS or len(row) > _MOST_COLUMNS:
            return f"a sheet holds only {_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} cells"
        for text in map(as_text, row):
            if len(text) > _LONGEST_CELL:
                return f"row {number} has a cell of over {_LONGEST_CELL:,} characters"
            if _NOT_XML.search(text):
                return f"row {number} has a control character, which a sheet cannot hold"
    return None


def write_xlsx(path: Path, rows: Iterable[Row]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def prepare(value: Any) -> Any:
        # A sheet's numbers keep 15 digits, too few for an identifier.
        if isinstance(value, list | dict) or (isinstance(value, int) and abs(value) >= 10**15):
            return as_text(value)
        if isinstance(value, str) and value.startswith(("=", "#")):
            value = WriteOnlyCell(sheet, value)
            value.data_type = "s"  # Text, not a formula or an error.
        return value

    for row in rows:
        sheet.append([prepare(value) for value in row])
    book.save(path)
