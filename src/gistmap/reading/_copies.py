"""Finds the documents that are copies of others, whatever their format or small edits."""

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gistmap.records import Text

SHARED = 0.85
"""A document is a copy if a longer one has this share of its runs of three words."""

_FEWEST_RUNS = 50
"""In a shorter text one word may be the whole point, so only an exact copy counts."""

_WORD = re.compile(rb"[a-z0-9]+")


def find_copies(texts: Sequence[Text]) -> dict[int, int]:
    """From the id of each copy to that of the document kept. Names only decide exact ties."""
    ranked = sorted((text for text in texts if text.passages), key=_precedence)
    runs = [_runs(text) for text in ranked]
    sizes = [len(found) for found in runs]
    _, first, same = np.unique(np.concatenate(runs), return_index=True, return_inverse=True)
    owners = np.repeat(np.arange(len(ranked)), sizes)[first][same]
    kept = list(range(len(ranked)))
    for at, theirs in enumerate(np.split(owners, np.cumsum(sizes)[:-1])):
        needed = SHARED * len(theirs) if len(theirs) >= _FEWEST_RUNS else len(theirs)
        if np.count_nonzero(theirs < at) >= max(needed, 1):
            # A run belongs to the first document that has it, which may be a third one.
            for other in np.unique(theirs[theirs < at])[:20].tolist():
                if np.isin(runs[at], runs[other], assume_unique=True).sum() >= needed:
                    kept[at] = kept[other]
                    break
    ids = [text.document.id for text in ranked]
    return {ids[at]: ids[other] for at, other in enumerate(kept) if other != at}


def _precedence(text: Text) -> tuple[int, list[str], bool]:
    """The longest first; of equals, one that knows its pages."""
    return -text.document.words, [p.text for p in text.passages], text.passages[0].page is None


def _runs(text: Text) -> NDArray[np.uint64]:
    letters = " ".join(passage.text for passage in text.passages).lower().encode(errors="replace")
    words = np.array([*map(crc32, _WORD.findall(letters))], np.uint64)
    if len(words) < 3:
        return np.array([crc32(letters)], np.uint64)
    return np.unique(words[:-2] << 32 ^ words[1:-1] << 16 ^ words[2:])
