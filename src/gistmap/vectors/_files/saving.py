"""Writing a table in the format that its ending names."""

import gzip
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import OutputError, UsageError
from gistmap.records import StrPath
from gistmap.support.atomic import replacing
from gistmap.vectors._files.binary import format_binary
from gistmap.vectors._files.mapped import write_mapped
from gistmap.vectors._files.rows import INVALID
from gistmap.vectors._table import WordVectors

log = logging.getLogger(__name__)

ENDINGS = (".txt", ".vec", ".bin", ".txt.gz", ".vec.gz", ".bin.gz", ".gmvec")

_VALUES_AT_ONCE = 1 << 17
_BLANK = re.compile(r"\s|\A\Z", re.ASCII)


def check_vectors_ending(path: StrPath) -> str:
    """Return the ending, or raise a `UsageError` now, before slow work, if it names no format."""
    for ending in ENDINGS:
        if Path(path).name.lower().endswith(ending):
            return ending
    raise UsageError(
        f"Cannot tell a format from the name {path}: end it in .txt (GloVe), .vec (word2vec "
        "text), .bin (word2vec binary), one of these and .gz, or .gmvec (quickest to load)."
    )


def save_vectors(vectors: WordVectors, path: StrPath) -> None:
    """Write the whole file or nothing. The same table always gives the same bytes."""
    ending = check_vectors_ending(path)
    if not vectors.matrix.size:
        raise OutputError(f"Cannot write {path}: the table is empty.")
    for start, values in _batches(vectors):
        if not (finite := np.isfinite(values).all(axis=1)).all():
            word = vectors.words[start + int(finite.argmin())]
            raise OutputError(f"Cannot write {path}: the vector of {word!r} is not finite.")
    with replacing(path) as draft, draft.open("wb") as file:
        if ending == ".gmvec":
            write_mapped(vectors, file)
            return
        # Digits hardly shrink further at the higher levels, which are many times slower.
        packed = ending.endswith(".gz")
        with gzip.GzipFile("", "wb", 1, file, mtime=0) if packed else nullcontext(file) as out:
            for chunk in _chunks(vectors, ending.removesuffix(".gz"), path):
                out.write(chunk)


def _chunks(vectors: WordVectors, ending: str, path: StrPath) -> Iterator[bytes]:
    from gistmap.vectors._files.text import format_text  # Brings numba.

    format_rows: Callable[[bytes, NDArray[np.float32]], bytes]
    format_rows = format_binary if ending == ".bin" else format_text
    words = [_portable(word) for word in vectors.words]
    if changed := [old for old, new in zip(vectors.words, words, strict=True) if old != new]:
        log.warning(
            "%s: other tools cannot read white space or invalid UTF-8 in a word, so these became "
            "_ and U+FFFD (words changed: %s, first %r); .gmvec keeps every spelling",
            path,
            f"{len(changed):,}",
            changed[0],
        )
    if ending != ".txt":
        yield b"%d %d\n" % vectors.matrix.shape
    for start, values in _batches(vectors):
        yield format_rows("\n".join([*words[start : start + len(values)], ""]).encode(), values)


def _batches(vectors: WordVectors) -> Iterator[tuple[int, NDArray[np.float32]]]:
    step = _VALUES_AT_ONCE // vectors.matrix.shape[1] + 1
    for start in range(0, len(vectors), step):
        yield start, np.ascontiguousarray(vectors.matrix[start : start + step], np.float32)


def _portable(word: str) -> str:
    return word if word.isalnum() else INVALID.sub("\ufffd", _BLANK.sub("_", word))
