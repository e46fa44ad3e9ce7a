"""word2vec's binary form: after the header, a word, a space and raw float32 values, repeated."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import InputError
from gistmap.vectors._files.rows import Rows
from gistmap.vectors._table import WordVectors


def read_binary(blocks: Iterable[bytes], name: str, width: int, promised: int) -> WordVectors:
    """Read the rows after the header. Some writers end each with a line feed, and some do not."""
    rows, size, data = Rows(name, width), 4 * width, bytearray()
    for block in blocks:
        data += block
        words, values, start = [], [], 0
        while 0 <= (space := data.find(b" ", start)) < len(data) - size:
            words.append(data[start:space].lstrip(b"\n"))
            start = space + 1 + size
            values.append(data[space + 1 : start])
        del data[:start]
        joined = b"".join(values)
        sound = np.isfinite(np.frombuffer(joined, "<f4")).reshape(-1, width).all(axis=1)
        sound &= np.array([b"\n" not in word for word in words], bool)
        if not sound.all():
            raise InputError(
                f"{name}, row {len(rows) + sound.argmin() + 1}: not a word and {width:,} finite "
                "numbers; check the width on line 1, or fetch the file again."
            )
        rows.add(b"\n".join([*words, b""]), joined)
    if len(rows) < promised or data.strip():
        raise InputError(
            f"{name}, row {len(rows) + 1}: the file ends before this row does, and line 1 "
            f"promises {promised:,} rows of {width:,} numbers; fetch it again, or correct line 1."
        )
    return rows.finish(promised)


def format_binary(words: bytes, values: NDArray[np.float32]) -> bytes:
    """Rows for `words`, each ended by a line feed, as the original word2vec writes them."""
    rows = zip(words.split(b"\n")[:-1], values.astype("<f4", copy=False), strict=True)
    return b"".join(b"%b %b\n" % (word, row.tobytes()) for word, row in rows)
