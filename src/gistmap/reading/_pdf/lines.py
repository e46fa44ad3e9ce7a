"""Joins PDFium's runs of text into lines, without their raised marks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from gistmap.reading._plain import tidy

BULLET = re.compile(r"[•◦▪■□●○‣►➢✓·*–\-\ue000-\uf8ff](?: |$)|[•◦▪■●‣\ue000-\uf8ff]")
NUMBER = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\)|(?:\d{1,2}|[a-z])\.|\[\d+\])(?: |$)")
_SECTION = re.compile(r"(?:\d{1,2}|[A-Z]|[IVX]+)(?:\.\d+)*\.?")
_MARK = re.compile(r"[\d,*∗†‡§¶–−\-\[\] ]+|[a-z]")
_BASE = re.compile(r"(?:^|[\s(/×])(?:10|\d*[kcm]?m|ft|[b-zB-HJ-Z])$")
_POWER = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


@dataclass(slots=True)
class Line:
    """Lengths are in points, and `y` is the baseline's distance from the top of the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    note: bool = False
    """It opened with a raised mark, as a footnote does."""
    cell: bool = False
    """It stands beside other lines, in a table or in columns that were written row by row."""


Row = list[Line]
"""Lines on one baseline that were written one after the other, from left to right."""


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Row]
    height: float


@dataclass(frozen=True, slots=True)
class Style:
    """`leading` is the distance between baselines, in ems."""

    size: float
    bold: bool
    leading: float

    @classmethod
    def prevailing(cls, pages: Sequence[Page]) -> Self:
        fonts: Counter[tuple[float, bool]] = Counter()
        steps: Counter[float] = Counter()
        for page in pages:
            for row in page.rows:
                for line in row:
                    fonts[line.size, line.bold] += len(line.text)
            for (above, *_), (below, *_) in pairwise(page.rows):
                step = (below.y - above.y) / below.size
                if above.size == below.size and 0.8 < step < 3:
                    steps[round(step, 1)] += len(above.text)
        size, bold = max(fonts, key=fonts.__getitem__, default=(10.0, False))
        return cls(size, bold, max(steps, key=steps.__getitem__, default=1.2))


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.06 * one


def find_rows(runs: Iterable[Sequence[Any]]) -> list[Row]:
    """A row holds several lines only where a gutter parts them."""
    groups: list[Row] = []
    for run in runs:
        line = Line(*run)
        if groups and _beside(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    rows = [row for group in groups if (row := _without_marks(group))]
    gaps = [_gaps(row) if len(row) > 1 else [] for row in rows]
    return [
        _parted(row, [gap for near in gaps[max(at - 2, 0) : at + 3] for gap in near])
        if len(row) > 1
        else row
        for at, row in enumerate(rows)
    ]


def _beside(last: Line, line: Line) -> bool:
    em = max(last.size, line.size)
    return abs(line.y - last.y) < 0.65 * em and line.left > last.right - em


def _without_marks(runs: Row) -> Row:
    if len(runs) == 1:  # By far the commonest case.
        runs[0].text = tidy(runs[0].text)
        return runs if runs[0].text else []
    main = max(runs, key=lambda run: (not _MARK.fullmatch(run.text), len(run.text)))
    row: Row = []
    for run in runs:
        raised = run.y < main.y - 0.15 * main.size and run.size < 0.9 * main.size
        if not (raised and _MARK.fullmatch(run.text)):
            if text := tidy(run.text):
                run.text, run.note = text, not row and run is not runs[0]
                row.append(run)
        elif row:
            if _BASE.search(row[-1].text) and run.text.lstrip("-−").isdigit():
                row[-1].text += run.text.translate(_POWER)
            row[-1].right = run.right
    return row


def _gaps(row: Row) -> list[tuple[float, float]]:
    return [(a.right, b.left) for a, b in pairwise(row) if b.left - a.right > 0.8 * b.size]


def _parted(runs: Row, nearby: list[tuple[float, float]]) -> Row:
    """A wide space is a gutter if it is huge or lines up with those of the rows around it."""
    groups = [[runs[0]]]
    spaces = [run.left - last.right for last, run in pairwise(runs)]
    even = len(runs) > 3 and max(spaces) - min(spaces) < 2.5
    for last, run in pairwise(runs):
        width = (run.left - last.right) / run.size
        aligned = sum(
            min(end, run.left) - max(start, last.right) > 0.7 * run.size
            for start, end in (nearby[:200] if width > 0.8 else ())
        )
        # Justification stretches all of a line's spaces alike, and some line up by chance.
        stretched = even and width < 4 and run.text[0].isalpha()
        label = len(groups[-1]) == 1 and width < 4 and _is_label(last.text)
        if not (label or stretched) and (width > 4 or aligned >= (2 if width > 2 else 3)):
            groups.append([run])
        else:
            groups[-1].append(run)
    return [_joined(group, cell=len(groups) > 1) for group in groups]


def _is_label(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (BULLET, NUMBER, _SECTION))


def _joined(runs: Row, cell: bool) -> Line:
    main = max(runs, key=lambda run: len(run.text))
    text = runs[0].text + "".join(
        " " * (run.left - last.right > 0.15 * main.size) + run.text for last, run in pairwise(runs)
    )
    bold = main.bold and runs[-1].bold
    return Line(text, runs[0].left, runs[-1].right, main.y, main.size, bold, runs[0].note, cell)
