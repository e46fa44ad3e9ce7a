"""Plain lists: a pair a line, or a word and then its neighbours."""

import csv
import logging
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from gistmap.errors import InputError
from gistmap.lexicons._building import LayerBuilder, numbered_lines, report_skipped
from gistmap.lexicons._layers import Lexicon

T = TypeVar("T")
Row = tuple[int, list[str]]
"""A line's number and its terms."""

_SAMPLE = 1000
_SEPARATORS = "\t,;|"
_DECLARATION = re.compile(r'"?sep=.\W*', re.IGNORECASE)  # Excel's first line.
_HEADING = re.compile(
    r"(word|term|phrase|source|target|left|right|neighbou?r|antonym|opposite)s?([ _]?\d|[ _][ab])?",
    re.IGNORECASE,
)
_REAL_PAIRS = (["left", "right"], ["right", "left"], ["source", "target"])
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", re.IGNORECASE)
_GLUE = frozenset({"the", "a", "of", "and", "is", "to", "in"})
_LONGEST_TERM = 6  # words

log = logging.getLogger(__name__)


def read_list(text: str, name: str) -> Lexicon:
    lines = [(n, line) for n, line in numbered_lines(text) if not _DECLARATION.fullmatch(line)]
    separator = _separator([line for _, line in _spread(lines)])
    return read_rows(((n, _split(line, separator, name, n)) for n, line in lines), name)


def read_rows(rows: Iterable[Row], name: str) -> Lexicon:
    """Pairs are mutual. If any row is longer, each row only gives its first term neighbours."""
    trimmed = [(line, list(filter(None, map(str.strip, cells)))) for line, cells in rows]
    full = [row for row in trimmed if len(row[1]) > 1]
    if full and _is_header(full[0][1]):
        log.info("%s: took line %d for a header.", name, full.pop(0)[0])
    _check_terms(_spread(full), name)
    if full:
        report_skipped(name, [n for n, terms in trimmed if len(terms) == 1], "with only one term")

    longer = [line for line, terms in full if len(terms) > 2]
    if longer and len(longer) < len(full) / 20:
        log.warning(
            "%s: line %d has over two terms, so no line is read as a mutual pair.", name, longer[0]
        )
    layer = LayerBuilder()
    for _, (term, *neighbours) in full:
        layer.link(term, neighbours, mutual=not longer)
    return Lexicon(name, [layer.build(name, synonyms=True)])


def _spread(items: Sequence[T]) -> Sequence[T]:
    """A sample of the whole, since a sorted list starts with its numbers and punctuation."""
    return items[:: len(items) // _SAMPLE + 1]


def _separator(lines: Sequence[str]) -> str | None:
    """The mark that most lines hold, or None for spaces."""
    counts = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    splittable = sum(len(line.split()) > 1 or not counts.keys().isdisjoint(line) for line in lines)
    return next((mark for mark in _SEPARATORS if 2 * counts[mark] > splittable), None)


def _split(line: str, separator: str | None, name: str, number: int) -> list[str]:
    if separator is None:
        return line.split()
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        if separator == "\t":  # Between tabs, a quote is often a plain character.
            return line.split(separator)
        raise InputError(f"{name}: line {number} has a stray quote; remove or close it.") from error


def _is_header(cells: list[str]) -> bool:
    return cells not in _REAL_PAIRS and all(map(_HEADING.fullmatch, cells))


def _check_terms(rows: Sequence[Row], name: str) -> None:
    """Almost any text splits into terms, and these are taken for synonyms. Refuse the mistakes."""
    scored = [n for n, terms in rows if len(terms) > 2 and _NUMBER.fullmatch(terms[-1])]
    if 2 * len(scored) > len(rows):
        raise InputError(
            f"{name}: line {scored[0]} and most others end in a number, like vectors or scored "
            "pairs; a list holds terms only."
        )
    wordy = [n for n, terms in rows if _is_prose(terms)]
    if 4 * len(wordy) > len(rows):
        raise InputError(
            f"{name}: line {wordy[0]} reads as prose, not terms; if this is a glossary, "
            "head its columns 'term', 'synonyms' and 'definition'."
        )


def _is_prose(terms: list[str]) -> bool:
    """A sentence split at its spaces, or one that fills a cell."""
    glued = len(terms) > 4 and terms[0] not in _GLUE and not _GLUE.isdisjoint(terms)
    return glued or any(len(term.split()) > _LONGEST_TERM for term in terms)
