"""From what a user calls a source of vectors to its encoder."""

from gistmap.storage import DEFAULT_ENCODER, Cache, find_encoder
from gistmap.vectors._centred import Centred
from gistmap.vectors._encoder import Encoder
from gistmap.vectors._means import WordMeans
from gistmap.vectors._phrases import PhraseEncoder
from gistmap.vectors._remembered import Remembered


def open_encoder(source: str = "phrases", cache: Cache | None = None) -> Encoder:
    """`source` is "phrases", "words", or the hub name or folder of an ONNX sentence encoder."""
    if source not in ("phrases", "words"):
        return PhraseEncoder(find_encoder(source))
    minilm = Remembered(
        lambda: PhraseEncoder(find_encoder()), cache or Cache(), f"vectors {DEFAULT_ENCODER}"
    )
    return WordMeans(Centred(minilm)) if source == "words" else Centred(minilm)
