"""JSON Lines: an object a line, whose keys are the columns."""

import json
import re
from array import array

from gistmap.errors import InputError
from gistmap.support.decoding import lines_of
from gistmap.tables._table import Row, Table

_ENDINGS = {".jsonl", ".ndjson", ".json"}
_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\r\n]|\\.)*"\s*:')


def is_json(text: str, ending: str) -> bool:
    return ending in _ENDINGS or _OPENING.match(text) is not None


def parse_jsonl(text: str, name: str) -> Table:
    columns: dict[str, None] = {}
    rows: list[Row] = []
    originals, lines = [], array("q")
    for number, line in enumerate(map(str.strip, lines_of(text)), 1):
        if not line:
            continue
        record = _parse_object(line, name, number)
        if not record.keys() <= columns.keys():
            columns.update(dict.fromkeys(record))
        rows.append(tuple(map(record.get, columns)))
        originals.append(line)
        lines.append(number)
    rows = [row + (None,) * (len(columns) - len(row)) for row in rows]
    return Table(name, "jsonl", list(columns), rows, lines, json_lines=originals)


def _parse_object(line: str, name: str, number: int) -> dict[str, object]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        fix = (
            "convert an array with jq -c '.[]'"
            if line[0] == "["
            else "write one whole on each line"
        )
        raise InputError(f"{name}: line {number} is not a JSON object; {fix}.")
    return record
