"""GloVe, word2vec and fastText text: a word and its numbers on each line.

A kernel reads the ordinary lines. It stops at any other, which Python then reads or explains.
"""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import InputError
from gistmap.vectors._files.kernels import LONGEST_NUMBER, format_lines, parse_lines
from gistmap.vectors._files.rows import Rows
from gistmap.vectors._table import WordVectors

log = logging.getLogger(__name__)

_NUMBER = re.compile(rb"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)", re.IGNORECASE)
_LARGEST = 2.0**128 - 2.0**103  # From here on, a float32 rounds to infinity.


def count_numbers(line: bytes) -> int:
    """How many numbers end a line. Its first field is a word, whatever it looks like."""
    fields = line.split()[0 if line[:1].isspace() else 1 :]
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields)))


def guess_width(lines: Sequence[bytes]) -> int:
    """The width of a table that has no header, by a vote: one line may start "apollo 11"."""
    return mode([count for line in lines if (count := count_numbers(line))] or [0])


def read_text(
    blocks: Iterable[bytes], name: str, width: int, promised: int | None, line: int
) -> WordVectors:
    """Read the rows after the header, if any. The first of them is on line number `line`."""
    rows = Rows(name, width)
    for block in _whole_lines(blocks):
        if unended := not block.endswith(b"\n"):
            block += b"\n"
        data = np.frombuffer(block, np.uint8)
        room = len(block) // (2 * width)  # A number and its space take two bytes at least.
        values, words = np.empty((room, width), np.float32), np.empty_like(data)
        start = 0
        while start < len(block):
            start, count, filled = parse_lines(data, start, values, words)
            rows.add(words[:filled].tobytes(), values[:count].tobytes())
            line += count
            if start < len(block):
                stop = block.index(b"\n", start) + 1
                _add_odd_line(rows, block[start:stop], f"{name}, line {line}", unended)
                start, line = stop, line + 1
        if unended and block.strip():
            log.warning("%s, line %d: no line break ends it, so it may be cut", name, line - 1)
    if promised is not None and len(rows) < promised:
        raise InputError(
            f"{name}, line {line - 1}: the file ends after {len(rows):,} of the {promised:,} "
            "rows that line 1 promises; fetch it again, or correct line 1."
        )
    return rows.finish(promised)


def format_text(words: bytes, values: NDArray[np.float32]) -> bytes:
    """Lines for `words`, each ended by a line feed, with the fewest digits that lose nothing."""
    out = np.empty(len(words) + values.size * LONGEST_NUMBER, np.uint8)
    return out[: format_lines(np.frombuffer(words, np.uint8), values, out)].tobytes()


def _whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut at the ends of lines. A last line that has no end comes alone."""
    pending: list[bytes] = []
    for block in blocks:
        if end := block.rfind(b"\n") + 1:
            yield b"".join([*pending, memoryview(block)[:end]])
            pending = []
        pending.append(block[end:])
    if rest := b"".join(pending):
        yield rest


def _add_odd_line(rows: Rows, line: bytes, where: str, unended: bool) -> None:
    if line.isspace():
        return
    found = count_numbers(line)
    if found < rows.width:
        if unended:
            raise InputError(f"{where}: the file ends in the middle of a row; fetch it again.")
        raise _wrong_row(line, where, found, rows.width)
    fields = line.split()
    numbers = fields[-rows.width :]
    if len(fields) > rows.width:
        word = line.rsplit(None, rows.width)[0].strip()
    else:  # The word is white space, or nothing.
        word = line[: line.index(numbers[0]) - 1]
    if found > rows.width and not _ends_in_number(word, line, numbers):
        raise _wrong_row(line, where, found, rows.width)
    values = [float(number) for number in numbers]
    for number, value in zip(numbers, values, strict=True):
        if not abs(value) < _LARGEST:
            raise InputError(
                f"{where}: {_show(number)} is not a finite 32-bit number; remove the line."
            )
    rows.oddities["words with spaces"] += b" " in word or b"\t" in word
    rows.add(word + b"\n", np.array(values, "<f4").tobytes())


def _ends_in_number(word: bytes, line: bytes, numbers: list[bytes]) -> bool:
    """Whether a number too many belongs to the word, as in "apollo 11", and not to the vector."""
    if b"\t" not in word and line.startswith(word + b"\t"):
        return True
    integers_only = all(part.isdigit() for part in word.split()[1:] if _NUMBER.fullmatch(part))
    return integers_only and all(b"." in number or b"e" in number for number in numbers)


def _wrong_row(line: bytes, where: str, found: int, width: int) -> InputError:
    fields = line.split()
    if found < width < len(fields):
        cause = f"{_show(fields[-found - 1])} is not a number"
    else:
        cause = f"the row is {found:,} wide, but the table is {width:,} wide"
    return InputError(f"{where}: {cause}; correct or remove the line.")


def _show(field: bytes) -> str:
    return repr(field[:30].decode(errors="replace"))
