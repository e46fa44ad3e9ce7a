"""The vectors of a spaCy model, read from its files: importing spaCy takes longer than this."""

import json
import logging
import re
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np
import wordfreq
from numpy.typing import NDArray

from gistmap.errors import ModelError
from gistmap.storage import find_parser
from gistmap.support.compiling import kernel
from gistmap.vectors._table import WordVectors

log = logging.getLogger(__name__)


def read_spacy(model: str) -> WordVectors:
    """One row a word, common words first. In a pruned model, many words get the same vector."""
    folder = find_parser(model) / "vocab"
    try:
        table = np.load(folder / "vectors", mmap_mode="r", allow_pickle=False)
        row_of = msgpack.unpackb((folder / "key2row").read_bytes(), strict_map_key=False)
        spelling = _spellings(json.loads((folder / "strings.json").read_bytes()))
        keys = [key for key in row_of if key in spelling]
        if not keys:
            raise ModelError(
                f"spacy:{model} has no table of word vectors; "
                "choose a model that has, such as spacy:en_core_web_lg."
            )
        language = json.loads((folder.parent / "meta.json").read_bytes())["lang"]
        row_of_word = {spelling[key]: row_of[key] for key in keys}
        words = _common_first(list(row_of_word), language)
        matrix = np.asarray(table[[row_of_word[word] for word in words]], np.float32)
    except (OSError, EOFError, ValueError, TypeError, LookupError) as error:
        raise ModelError(
            f"Cannot read the vectors in {folder} ({error}); install the model again."
        ) from error
    if nameless := len(row_of) - len(keys):
        log.warning("spacy:%s: left out vectors that have no word: %d", model, nameless)
    if len(words) > 4 * len(table):
        sharing = f"{len(words):,} words share {len(table):,} vectors"
        log.warning("spacy:%s is pruned: %s; an _lg model tells more words apart", model, sharing)
    return WordVectors(words, matrix)


def _common_first(words: list[str], language: str) -> list[str]:
    """Most models list their keys by frequency, and keep that order. en_core_web_md does not."""
    if language not in wordfreq.available_languages():
        return words
    commonest = wordfreq.top_n_list(language, 100)
    if len(set(words[:2000]).intersection(commonest)) > len(commonest) / 2:
        return words
    frequency = wordfreq.get_frequency_dict(language)
    return sorted(words, key=lambda word: -frequency.get(word, 0))


def _spellings(strings: list[str]) -> dict[int, str]:
    """The string for each of spaCy's keys."""
    encoded = [string.encode(errors="surrogatepass") for string in strings]
    ends = np.cumsum([len(string) for string in encoded], dtype=np.int64)
    keys = _murmur(np.frombuffer(b"".join(encoded), np.uint8), ends)
    return dict(zip(keys.tolist(), strings, strict=True)) | _symbols()


def _symbols() -> dict[int, str]:
    """spaCy numbers its own labels and does not hash them. Some are words: "agent", "number"."""
    spec = find_spec("spacy")
    if spec is None or spec.origin is None:
        return {}
    enum = Path(spec.origin).with_name("symbols.pxd").read_text("utf-8")
    symbols, key = {}, -1
    for name, given in re.findall(r"^ +(\w+)(?: = (\d+))?", enum, re.MULTILINE):
        key = int(given) if given else key + 1
        symbols[key] = name
    return symbols


@kernel
def _murmur(data: NDArray[np.uint8], ends: NDArray[np.int64]) -> NDArray[np.uint64]:
    """MurmurHash64A, with seed 1, of each string. spaCy's own is not callable from Python."""
    factor, shift = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
    keys = np.empty(len(ends), np.uint64)
    start = 0
    for index, end in enumerate(ends):
        key = np.uint64(1) ^ (np.uint64(end - start) * factor)
        for at in range(start, end, 8):
            part = np.uint64(0)
            for offset in range(min(8, end - at)):
                part |= np.uint64(data[at + offset]) << np.uint64(8 * offset)
            if end - at >= 8:
                part *= factor
                part = (part ^ (part >> shift)) * factor
            key = (key ^ part) * factor
        key = (key ^ (key >> shift)) * factor
        keys[index] = key ^ (key >> shift)
        start = end
    return keys
