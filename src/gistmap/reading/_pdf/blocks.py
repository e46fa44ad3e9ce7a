"""Stacks a page's lines into blocks, leaves out its tables, and orders the rest for reading."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from gistmap.reading._pdf.lines import Line, Page, Style, same_size

_LEADER = re.compile(r"(?:\. ?){5} ?\w{0,6}$")
_OPEN_BLOCKS = 8
_DEEPEST = 12


@dataclass(slots=True)
class Block:
    """Lines of one size, each right under the last."""

    lines: list[Line]
    left: float
    right: float


def find_blocks(page: Page, body: Style) -> list[Block]:
    reach = max(1.4, 1.2 * body.leading)
    blocks: list[Block] = []
    for row in page.rows:
        if any(_LEADER.search(line.text[-20:]) for line in row[-2:]):
            continue  # An entry in a table of contents.
        for line in row:
            for block in reversed(blocks[-_OPEN_BLOCKS:]):
                if _under(block.lines[-1], line, reach):
                    block.lines.append(line)
                    block.left = min(block.left, line.left)
                    block.right = max(block.right, line.right)
                    break
            else:
                blocks.append(Block([line], line.left, line.right))
    return _in_order([block for block in blocks if not _tabular(block)])


def _under(above: Line, line: Line, reach: float) -> bool:
    return (
        0.5 < (line.y - above.y) / line.size < reach
        and line.left < above.right + 2 * line.size * (not line.cell)
        and above.left < line.right + 2 * line.size * (not line.cell)
        and (same_size(above.size, line.size) or _runs_on(above, line))
        # A line across the page ends the columns above it, and the reverse.
        and (above.cell == line.cell or _alike(above, line))
    )


def _runs_on(above: Line, line: Line) -> bool:
    """Sizes waver within a paragraph where OCR guessed them, or where code is set smaller."""
    flush = abs(above.left - line.left) + abs(above.right - line.right) < 2 * line.size
    return abs(above.size - line.size) < 0.25 * line.size and (flush or line.text[0].islower())


def _alike(one: Line, other: Line) -> bool:
    cell, plain = (one, other) if one.cell else (other, one)
    return cell.text.count(" ") > 2 and plain.right - plain.left < 1.6 * (cell.right - cell.left)


def _tabular(block: Block) -> bool:
    lines = block.lines
    if 2 * sum(line.cell for line in lines) <= len(lines):
        return False
    words = sum(word[0].isalpha() for line in lines for word in line.text.split())
    return words < 3.5 * len(lines)


def _in_order(blocks: list[Block], depth: int = 0) -> list[Block]:
    """Cuts along white space, by columns where it can. What cannot be cut stays as written."""
    if len(blocks) < 2 or depth == _DEEPEST:
        return blocks
    parts = _split(blocks, _across)
    if len(parts) == 1:
        parts = _sections(blocks)
    if len(parts) == 1:
        return blocks
    return [block for part in parts for block in _in_order(part, depth + 1)]


def _sections(blocks: list[Block]) -> list[list[Block]]:
    """Horizontal bands, but not where paragraphs merely end level in neighbouring columns."""
    sections: list[list[Block]] = []
    for band in _split(blocks, _down):
        above = sections[-1][-50:] if sections else []
        if len(_split(above, _across)) > 1 and len(_split(above + band, _across)) > 1:
            sections[-1] += band
        else:
            sections.append(band)
    return sections


def _across(block: Block) -> tuple[float, float]:
    return block.left, block.right


def _down(block: Block) -> tuple[float, float]:
    return block.lines[0].y - 0.7 * block.lines[0].size, block.lines[-1].y


def _split(blocks: list[Block], span: Callable[[Block], tuple[float, float]]) -> list[list[Block]]:
    """The groups whose spans do not overlap, in order, each with its blocks as they came."""
    groups: list[list[int]] = []
    reached = float("-inf")
    for (start, end), index in sorted((span(block), at) for at, block in enumerate(blocks)):
        if start > reached:
            groups.append([])
        groups[-1].append(index)
        reached = max(reached, end)
    return [[blocks[index] for index in sorted(group)] for group in groups]
