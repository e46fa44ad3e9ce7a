"""What a worker does. Plain values go in and bytes come out, so it needs none of our files."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gistmap.errors import ModelError
from gistmap.extraction import Extractor
from gistmap.reading import read_parts
from gistmap.storage import find_encoder, find_parser
from gistmap.work._packing import pack_parts, pack_sentences, unpack_sentences
from gistmap.work._versions import code_version, parser_version, reading_version

_parsing = threading.Lock()  # A cluster's worker may have threads, and spaCy is not safe in them.


def read(name: str, data: bytes, text_column: str | None, expected: str) -> bytes:
    _check("gistmap or a file library", reading_version(), expected)
    return pack_parts(read_parts(name, data, text_column))


def parse(pieces: Sequence[bytes], parser: str, expected: str) -> list[bytes]:
    folder = find_parser(parser)
    _check("gistmap, spaCy or the parser model", parser_version(folder), expected)
    with _parsing:
        found = _extractor(folder).extract([unpack_sentences(piece) for piece in pieces])
    return [pack_sentences(sentences) for sentences in found]


def encode(phrases: Sequence[str], expected: str) -> bytes:
    from gistmap.vectors import PhraseEncoder

    _check("gistmap", code_version(), expected)
    return PhraseEncoder(find_encoder(), threads=1).encode(phrases).tobytes()


@cache
def _extractor(folder: Path) -> Extractor:
    return Extractor(folder)


def _check(what: str, found: str, expected: str) -> None:
    if found != expected:
        raise ModelError(f"A worker has another version of {what}. Install the same everywhere.")
