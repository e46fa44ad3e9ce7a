"""From what a user calls a source of vectors to its encoder."""

import os
from pathlib import Path

from gistmap.records import StrPath
from gistmap.storage import ENCODER_VERSION, Cache, find_encoder
from gistmap.vectors._centred import Centred
from gistmap.vectors._encoder import Encoder
from gistmap.vectors._files.loading import load_vectors
from gistmap.vectors._means import TableMeans, WordMeans
from gistmap.vectors._phrases import PhraseEncoder
from gistmap.vectors._remembered import Remembered
from gistmap.vectors._table import WordVectors

Source = StrPath | WordVectors
"""A table of word vectors, an ONNX encoder's hub name or folder, "phrases" or "words"."""

_TABLE_ENDINGS = (".txt", ".vec", ".bin", ".gz", ".zip", ".gmvec")


def is_table(source: Source) -> bool:
    if isinstance(source, WordVectors):
        return True
    name = os.fspath(source)
    named = name.startswith("spacy:") or ".zip/" in name or name.lower().endswith(_TABLE_ENDINGS)
    return name not in ("phrases", "words") and (named or Path(name).is_file())


def open_encoder(
    source: Source = "phrases", cache: Cache | None = None, remote: Encoder | None = None
) -> Encoder:
    """`remote` runs MiniLM somewhere else."""
    if isinstance(source, WordVectors):
        return TableMeans(source)
    if is_table(source):
        return TableMeans(load_vectors(source))
    if source not in ("phrases", "words"):
        return PhraseEncoder(find_encoder(source))
    minilm = Remembered(
        lambda: remote or PhraseEncoder(find_encoder()),
        cache or Cache(),
        f"vectors {ENCODER_VERSION}",
    )
    return WordMeans(Centred(minilm)) if source == "words" else Centred(minilm)
