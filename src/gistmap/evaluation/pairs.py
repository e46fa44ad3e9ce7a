"""Files of word pairs that people have rated, however they were saved."""

import csv
import logging
import re
from collections.abc import Iterable
from pathlib import Path
from statistics import mode
from typing import NamedTuple
from unicodedata import normalize

from gistmap.errors import InputError
from gistmap.records import StrPath
from gistmap.support.decoding import decode

log = logging.getLogger(__name__)

_SEPARATORS = "\t;,| "
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_WORD_HEADING = re.compile(r"(w|word|term)[ _]?[12ab]", re.IGNORECASE)
_SCORE_HEADING = re.compile(r"sim|score|rating|relatedness|human|mean|gold", re.IGNORECASE)
_COMMENT = re.compile(r"#+(\s|$)|```")  # "#tag" is a word.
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

    start, header = _find_header(cells, min(rated))
    for number, row in cells.items():
        if number < start and row != header:
            log.warning(
                "%s, line %d: not a pair, so skipped: %r", path, number, lines[number - 1][:60]
            )
    columns = _named_columns(header) or _guess_columns(rated, path)
    width = mode(map(len, rated.values()))
    pairs = []
    for number, row in cells.items():
        if number < start or row == header:
            continue
        first, second, score = (row[column] if column < len(row) else "" for column in columns)
        score = normalize("NFKC", score)  # Chinese keyboards type full-width digits.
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
    rows = {
        number: _cells(line, separator)
        for number, line in enumerate(lines, 1)
        if not _COMMENT.match(line)
    }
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
    """The lines that could be data: those with three cells or more, and a number among them."""
    return {
        number: row
        for number, row in lines.items()
        if len(row) > 2 and any(_NUMBER.fullmatch(normalize("NFKC", cell)) for cell in row)
    }


def _find_header(lines: Lines, first_rated: int) -> tuple[int, list[str]]:
    """The line on which data starts, and the header above it, if its names show it to be one."""
    for number in range(first_rated - 1, 0, -1):
        row = lines.get(number, [])
        if len(row) > 2 and (_named_columns(row) or _SCORE_HEADING.match(row[-1])):
            return number + 1, row
    return first_rated, []


def _named_columns(header: list[str]) -> list[int] | None:
    words = [i for i, name in enumerate(header) if _WORD_HEADING.fullmatch(name)]
    scores = [i for i, name in enumerate(header) if _SCORE_HEADING.match(name)]
    return [*words, scores[0]] if len(words) == 2 and scores else None


def _guess_columns(rated: Lines, path: StrPath) -> list[int]:
    """The first two columns of words, and the first column of numbers after them."""
    rows, width = rated.values(), mode(map(len, rated.values()))
    if width == 3:
        numbers = [sum(1 for row in rows if _NUMBER.fullmatch(row[i])) for i in range(3)]
        return [1, 2, 0] if numbers[0] > numbers[2] else [0, 1, 2]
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
