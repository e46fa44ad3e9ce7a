"""Gathers runs of marked-up text into passages, by the same rules whatever the format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from gistmap.reading._plain import tidy
from gistmap.records import Passage

_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]*$""")
_CONTENTS = re.compile(r"(?:table of )?contents:?", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[.*\][\d:,–-]*|[*†‡§]+")
_NUMBERS = re.compile(r"\(?\d[\d\s,;–-]*\)?|,")
_CITING_END = re.compile(r"""(?:[a-z]{4}|[A-Z]{3}|[.,;:!?"”’])$""")
_EXPONENT = re.compile(r"[-–−]?\d+")
_RAISED = str.maketrans("0123456789-–−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_SHORTEST_SENTENCE = 4
_LONGEST_DATUM = 20
_LONGEST_SYMBOL = 3
_MOSTLY = 0.8


class Prose:
    """Takes a document's text in reading order, and is told where each paragraph ends."""

    def __init__(self) -> None:
        self._passages: list[Passage] = []
        self._scraps: list[Passage] = []
        self._runs: list[str] = []
        self._linked = 0
        self._in_contents = False

    @property
    def passages(self) -> list[Passage]:
        """Bare links and table data count only in a document that has nothing else."""
        return self._passages or self._scraps

    def add(self, text: str | None, *, linked: bool = False) -> None:
        if text:
            self._runs.append(text)
            if linked:
                self._linked += len(" ".join(text.split()))

    def add_superscript(self, text: str) -> None:
        """Drops the mark in "rose.¹²" and "cells³", but keeps "m²", "10⁶", "H+" and "2nd"."""
        mark = text.strip()
        before = "".join(self._runs[-4:])[-4:]
        if _NOTE_MARK.fullmatch(mark) or (_NUMBERS.fullmatch(mark) and _CITING_END.search(before)):
            self.add(text[len(text.rstrip()) :])
        else:
            self.add(text.translate(_RAISED) if _EXPONENT.fullmatch(mark) else text)

    def add_formula(self, text: str) -> None:
        """Keeps a lone symbol. An ellipsis stands for more, so that no false sentence closes up."""
        symbol = text.strip()
        self.add(symbol if symbol.isalnum() and len(symbol) <= _LONGEST_SYMBOL else "…")

    def end_paragraph(self, *, heading: bool = False) -> None:
        if not self._runs:
            return
        text, linked = tidy("".join(self._runs)), self._linked
        self._runs, self._linked = [], 0
        if _CONTENTS.fullmatch(text):
            self._in_contents = True  # Typed by hand, it lasts until a heading or a sentence.
        elif _LETTER.search(text):
            navigation = self._in_contents or linked > _MOSTLY * len(text)
            if navigation and not heading and not _is_sentence(text):
                self._scraps.append(Passage(text))
            else:
                self._passages.append(Passage(text, heading=heading))
                self._in_contents = False

    @contextmanager
    def cell(self) -> Iterator[None]:
        """A table's cell counts if it holds a heading or a sentence: then the table is layout."""
        start = len(self._passages)
        yield
        found = self._passages[start:]
        if not any(passage.heading or _is_sentence(passage.text) for passage in found):
            self._scraps += found
            del self._passages[start:]


def _is_sentence(text: str) -> bool:
    words = text.count(" ") + 1
    return words > _LONGEST_DATUM or (
        words >= _SHORTEST_SENTENCE and _SENTENCE_END.search(text) is not None
    )
