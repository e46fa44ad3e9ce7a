"""What the readers of all formats share: numbered lines in, layers out."""

import logging
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gistmap.lexicons._layers import Layer, distinct_pairs
from gistmap.support.decoding import lines_of

log = logging.getLogger(__name__)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Stripped lines, less the blank ones and `# comments`. A `#hashtag` is a word."""
    for number, line in enumerate(map(str.strip, lines_of(text)), 1):
        if line[:2].strip("# \t"):
            yield number, line


def report_skipped(name: str, lines: Sequence[int], reason: str) -> None:
    if len(lines) == 1:
        log.warning("%s: skipped line %d, %s.", name, lines[0], reason)
    elif lines:
        log.warning("%s: skipped %d lines %s, from line %d.", name, len(lines), reason, lines[0])


class LayerBuilder:
    """Numbers terms as they come. One with no neighbour but itself is left out."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._links = array("i")
        self._classes = array("i")
        self._class_count = 0

    def link(self, term: str, neighbours: Iterable[str], *, mutual: bool = True) -> None:
        term = _tidy(term)
        for neighbour in map(_tidy, neighbours):
            if term and neighbour and term != neighbour:
                pair = self._number(term), self._number(neighbour)
                self._links.extend(pair + pair[::-1] if mutual else pair)

    def add_class(self, terms: Iterable[str]) -> None:
        members = dict.fromkeys(filter(None, map(_tidy, terms)))
        if len(members) > 1:
            for term in members:
                self._classes.extend((self._class_count, self._number(term)))
            self._class_count += 1

    def build(self, name: str, *, synonyms: bool = False) -> Layer:
        links, classes = (
            distinct_pairs(np.array(flat, np.int32).reshape(-1, 2))
            for flat in (self._links, self._classes)
        )
        return Layer(name, list(self._numbers), links, classes, synonyms)

    def _number(self, term: str) -> int:
        return self._numbers.setdefault(term, len(self._numbers))


def _tidy(term: str) -> str:
    # Text pasted on a Mac may spell "é" as two characters, which no table of vectors would match.
    return " ".join(unicodedata.normalize("NFC", term).replace("_", " ").split())
