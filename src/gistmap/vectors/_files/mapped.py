"""Our own form, .gmvec: a 64-byte header, the float32 matrix, and the words as a JSON list.

The matrix is mapped and not read, so loading costs only what the words cost.
"""

import json
import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np

from gistmap.errors import InputError
from gistmap.vectors._table import WordVectors

MAGIC = b"\x89gistmap vectors"
VERSION = 1

_HEADER = struct.Struct("<16sQQQ24x")  # Magic, version, rows, width.


def read_mapped(path: Path) -> WordVectors:
    """Changes to the matrix stay in memory, and never reach the file."""
    damaged = InputError(f"{path}: cut short or damaged; copy or write it again.")
    with path.open("rb") as file:
        try:
            _, version, rows, width = _HEADER.unpack(file.read(_HEADER.size))
        except struct.error:
            raise damaged from None
        if version != VERSION:
            raise InputError(
                f"{path}: has format {version}, and this gistmap reads {VERSION}; upgrade gistmap."
            )
        end = _HEADER.size + 4 * rows * width
        if not _HEADER.size < end < path.stat().st_size:
            raise damaged
        file.seek(end)
        try:
            words = json.load(file)
        except (ValueError, RecursionError):
            raise damaged from None
        if not isinstance(words, list) or len(words) != rows or set(map(type, words)) != {str}:
            raise damaged
        matrix = np.memmap(file, "<f4", "c", _HEADER.size, (rows, width))
    return WordVectors(words, np.asarray(matrix))


def write_mapped(vectors: WordVectors, file: BinaryIO) -> None:
    file.write(_HEADER.pack(MAGIC, VERSION, *vectors.matrix.shape))
    file.write(np.ascontiguousarray(vectors.matrix, "<f4").data)
    file.write(json.dumps(list(vectors.words), separators=(",", ":")).encode())
