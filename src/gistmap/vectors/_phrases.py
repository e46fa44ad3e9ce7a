"""Whole-phrase vectors from a sentence encoder in ONNX form."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import ModelError
from gistmap.progress import Progress, silent
from gistmap.support.onnx import open_session
from gistmap.support.rows import normalise

MAX_TOKENS = 128
MAX_CHARACTERS = 32 * MAX_TOKENS  # Spares the tokenizer text that truncation would drop.
BATCH_TOKENS = 512
PHRASES_AT_ONCE = 16_384  # Bounds the memory that token lists take.

# The value that fills each input other than the token ids, by a part of its name.
_FILLS = {"mask": 1, "type": 0, "segment": 0}


class PhraseEncoder:
    """The mean of a transformer's token vectors, as sentence-transformers computes it.

    `folder` holds `tokenizer.json` and `onnx/model.onnx` or `model.onnx`. A batch holds phrases of
    one token length, so nothing is padded and, with a float32 model, a phrase's vector is the same
    to the bit whatever is encoded with it and however many `threads` run.
    """

    def __init__(self, folder: Path, *, threads: int | None = None) -> None:
        from tokenizers import Tokenizer, Truncation

        model = _find(folder, "onnx/model.onnx", "model.onnx")
        vocabulary = _find(folder, "tokenizer.json")
        self._truncation = Truncation(max_length=MAX_TOKENS)
        try:
            self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
            self._session = open_session(str(model), threads)
            self._width = self._embed(np.array(self._tokenize(["a"]))).shape[1]
        except Exception as error:  # Neither library has a base class for its errors.
            cause = " ".join(str(error).split())
            raise ModelError(
                f"{folder} is not a usable sentence encoder ({cause}); fetch it again"
            ) from error

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        """Return (n, k) unit rows. Only the first `MAX_TOKENS` tokens of a phrase count."""
        vectors = np.zeros((len(phrases), self._width), np.float32)
        done = 0
        for rows, tokens in self._batches(phrases):
            if tokens.size:
                vectors[rows] = self._embed(tokens)
            done += len(rows)
            progress("Encoding phrases", done, len(phrases))
        return vectors

    def _batches(self, phrases: Sequence[str]) -> Iterator[tuple[list[int], NDArray[np.int64]]]:
        """Yield row numbers and their (rows, length) token ids."""
        for start in range(0, len(phrases), PHRASES_AT_ONCE):
            chunk = phrases[start : start + PHRASES_AT_ONCE]
            tokens = dict(enumerate(self._tokenize(chunk), start))
            by_length = defaultdict(list)
            for row, ids in tokens.items():
                by_length[len(ids)].append(row)
            for length, rows in by_length.items():
                size = BATCH_TOKENS // max(length, 1)
                for first in range(0, len(rows), size):
                    batch = rows[first : first + size]
                    yield batch, np.array([tokens[row] for row in batch], np.int64)

    def _tokenize(self, phrases: Sequence[str]) -> list[list[int]]:
        # The round trip replaces lone surrogates, which the tokenizer refuses.
        texts = [phrase[:MAX_CHARACTERS].encode(errors="replace").decode() for phrase in phrases]
        encodings = self._tokenizer.encode_batch(texts, padding=None, truncation=self._truncation)
        return [encoding.ids for encoding in encodings]

    def _embed(self, tokens: NDArray[np.int64]) -> NDArray[np.float32]:
        feed = {
            spec.name: _input(spec.name, tokens).astype(np.int32 if "32" in spec.type else np.int64)
            for spec in self._session.get_inputs()
        }
        output = self._session.run(None, feed)[0].astype(np.float32, copy=False)
        pooled = output.mean(axis=1) if output.ndim == 3 else output  # Some models pool inside.
        return normalise(pooled)


def _input(name: str, tokens: NDArray[np.int64]) -> NDArray[np.int64]:
    """What the model's input of this name holds for unpadded, single-segment `tokens`."""
    if "position" in name:
        return np.broadcast_to(np.arange(tokens.shape[1]), tokens.shape)
    for part, value in _FILLS.items():
        if part in name:
            return np.full_like(tokens, value)
    return tokens


def _find(folder: Path, *names: str) -> Path:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    raise ModelError(f"{folder} has no {' or '.join(names)}; name an ONNX encoder's folder")
