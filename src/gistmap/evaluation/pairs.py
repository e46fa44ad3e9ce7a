"""Files of word pairs that people have rated, however they were saved."""

import csv
import logging
import re
from collections.abc import Iterable
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from gistmap.decoding import decode
from gistmap.errors import InputError
from gistmap.records import StrPath

log = logging.getLogger(__name__)

_SEPARATORS = "\t;,| "
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_WORD_HEADING = re.compile(r"(w|word|term)[ _]?[12ab]", re.IGNORECASE)
_SCORE_HEADING = re.compile(r"sim|score|rating|relatedness|human|mean|gold", re.IGNORECASE)
_SHAPE = "each line needs two words and a score"

Lines = dict[int, list[str]]
"""The cells of each line that has any, by line number."""


class Pair(NamedTuple):
    first: str
    second: str
    score: float


def read_pairs(path: StrPath) -> list[Pair]:
    """Read two words and a score a line. A title, a header and other columns may be there too."""
    try:
        text = decode(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    if text is None:
        raise InputError(f"{path}: not text; save it as CSV or TSV, in UTF-8.")
    lines = re.split(r"\r*\n|\r", text)
    separator = max(_SEPARATORS, key=lambda mark: len(_rated(_split(lines[:100], mark))))
    cells = _split(lines, separator)
    if not (rated := _rated(cells)):
        raise InputError(f"{path}: holds no rated pairs; {_SHAPE}.")

    start = min(rated)
    above = [number for number in cells if number < start]
    header = cells[above[-1]] if above else []
    columns = _named_columns(header) or _guess_columns(rated, path)
    if len(header) > 1 and not any(map(_SCORE_HEADING.search, header)):
        log.info("%s: took line %d for a header", path, above[-1])
    width = mode(map(len, rated.values()))
    pairs = []
    for number, row in cells.items():
        if number < start or row == header or (row[0].startswith("#") and number not in rated):
            continue
        first, second, score = (row[column] if column < len(row) else "" for column in columns)
        # A cell too many may be half of a phrase, or of a score with a decimal comma.
        shifted = separator in ", " and len(row) > max(width, len(header))
        if shifted or not (first and second and _NUMBER.fullmatch(score)):
            raise InputError(
                f"{path}, line {number}: {_SHAPE}, not {lines[number - 1][:60]!r}; "
                "correct or remove the line."
            )
        pairs.append(Pair(first, second, float(score.replace(",", "."))))
    return pairs


def _split(lines: Iterable[str], separator: str) -> Lines:
    rows = {number: _cells(line, separator) for number, line in enumerate(lines, 1)}
    return {number: row for number, row in rows.items() if row}


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(line.split())
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # A quote that is part of a word.
        cells = line.split(separator)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _rated(lines: Lines) -> Lines:
    """The lines that could be data: those with a number after two other cells."""
    return {number: row for number, row in lines.items() if any(map(_NUMBER.fullmatch, row[2:]))}


def _named_columns(header: list[str]) -> list[int] | None:
    words = [i for i, name in enumerate(header) if _WORD_HEADING.fullmatch(name.lstrip("# "))]
    scores = [i for i, name in enumerate(header) if _SCORE_HEADING.match(name)]
    return [*words, scores[0]] if len(words) == 2 and scores else None


def _guess_columns(rated: Lines, path: StrPath) -> list[int]:
    """The first two columns of words, and the first column of numbers after them."""
    rows, width = rated.values(), mode(map(len, rated.values()))
    if width == 3:
        return [0, 1, 2]
    words: list[int] = []
    for column in range(width):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        if sum(1 for cell in cells if _NUMBER.fullmatch(cell)) <= len(cells) / 2:
            words += [column] if any(len(cell.encode()) > 1 for cell in cells) else []  # Not a tag.
        elif len(words) >= 2:
            chosen = [*words[:2], column]
            log.info(
                "%s: words from columns %d and %d, scores from %d", path, *(i + 1 for i in chosen)
            )
            return chosen
    raise InputError(f"{path}: cannot tell its columns apart; name them word1, word2 and score.")
