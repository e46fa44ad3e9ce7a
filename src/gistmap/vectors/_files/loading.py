"""Telling the format of a file of vectors by its content."""

import codecs
import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO

from gistmap.errors import InputError
from gistmap.records import StrPath
from gistmap.vectors._files import mapped
from gistmap.vectors._files.binary import read_binary
from gistmap.vectors._files.unpacking import unpacked
from gistmap.vectors._table import WordVectors

BLOCK = 1 << 20
"""Bytes read at a time. The first block must show what the format is."""

_HEADER = re.compile(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*(?:\n|\Z)")
_LINE = re.compile(rb"[^\n]+")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FOREIGN = {
    b"\xba\x16\x4f\x2f": "a whole fastText model; use the .vec file that comes with it",
    b"\x93NUMPY": "a NumPy array, which has no words; save it with WordVectors(words, array).save",
    b"version https://git-lfs": "only a Git LFS pointer; fetch the file with git lfs pull",
    b"BZh91AY": "compressed with bzip2; unpack it first",
    b"\xfd7zXZ": "compressed with xz; unpack it first",
    mapped.MAGIC: "a .gmvec file must be on disk as it is; unpack it first",
} | dict.fromkeys(
    [b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"],
    "a pickle, which could run code; export it with gensim's save_word2vec_format",
)


def load_vectors(source: StrPath) -> WordVectors:
    """Read a table of word vectors, keeping every row's spelling and place.

    Args:
        source: A file of GloVe, word2vec or fastText text, word2vec binary or .gmvec, whatever
            its name; the same in gzip or zip (`glove.zip/50d.txt` names a member); or `spacy:`
            and a model's name or folder.
    """
    scheme, colon, model = os.fspath(source).partition(":")
    if colon and scheme == "spacy":
        from gistmap.vectors._files.spacy_model import read_spacy

        return read_spacy(model)
    path = Path(source)
    with unpacked(path) as (stream, name):
        head = stream.read(BLOCK)
        if head.startswith(mapped.MAGIC) and _is_mapped(path):
            return mapped.read_mapped(path)
        for magic, what in _FOREIGN.items():
            if head.startswith(magic):
                raise InputError(f"{name}: {what}.")
        return _read(_blocks(head, stream), name)


def _is_mapped(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(mapped.MAGIC)) == mapped.MAGIC


def _blocks(head: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    """The whole stream, with text as UTF-8 in lines that end in a line feed."""
    blocks: Iterator[bytes] = chain(
        [head.removeprefix(codecs.BOM_UTF8)], iter(partial(stream.read, BLOCK), b"")
    )
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace"))
    if b"\n" not in head:
        blocks = (block.replace(b"\r", b"\n") for block in blocks)
    return blocks


def _read(blocks: Iterator[bytes], name: str) -> WordVectors:
    from gistmap.vectors._files.text import count_numbers, guess_width, read_text  # Brings numba.

    head = next(blocks, b"")
    if not head.strip():
        raise InputError(f"{name}: empty; fetch or write it again.")
    header = _HEADER.match(head)
    body = head[header.end() :] if header else head
    lines = [match[0] for match in islice(_LINE.finditer(body), 20) if match[0].strip()]
    blocks = chain([body], blocks)
    if not header:
        if not (width := guess_width(lines)):
            raise InputError(
                f"{name}, line 1: not word vectors; "
                "each line needs a word and its numbers, with spaces between them."
            )
        return read_text(blocks, name, width, None, line=1)

    promised, width = map(int, header.groups())
    if not 0 < width <= BLOCK:
        raise InputError(f"{name}, line 1: no table is {width:,} wide; correct the line.")
    # Raw floats may spell a digit now and then, and a crawled word may hold a control character.
    counts = [count_numbers(line) for line in lines]
    mostly_rows = sum(count >= width for count in counts) > len(lines) / 2
    if not lines or mostly_rows or (any(counts) and not any(map(_CONTROL.search, lines))):
        return read_text(blocks, name, width, promised, line=header[0].count(b"\n") + 1)
    return read_binary(blocks, name, width, promised)
