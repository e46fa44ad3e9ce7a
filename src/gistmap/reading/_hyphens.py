"""Rejoins words broken at a line's end, and keeps the hyphens that belong to them."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

_BREAK = re.compile(r"[-‐]\n(?!\n)")
_HEAD = re.compile(r"[^\W\d_]+$")
_TAIL = re.compile(r"[^\W\d_]*")
_DASH = re.compile(r"([–—/])(?<=\S.)\n")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"
_SUFFIXES = frozenset({"able", "ability", "ally", "ful", "ing", "less", "ment", "ness", "ship"})
_LONGEST = 40

# On the Zipf scale, where 3 is once in a million words.
_WORD = 3.0
_RARE = 2.2
_COMMON = 3.3


class Speller:
    """Asks how the document spells a word elsewhere, and failing that, how English does."""

    def __init__(self, document: str) -> None:
        self._document = document

    def unwrap(self, text: str) -> str:
        """The lines of `text` as one."""
        text = _BREAK.sub(self._joint, text)
        return _DASH.sub(r"\1", text).replace("\n", " ")

    def _joint(self, found: re.Match[str]) -> str:
        head, tail = _halves(found)
        before = found.string[found.start() - 1 : found.start()]
        if not (head and tail):
            return "-" if before.strip() else "- "
        whole = self._spellings[(head + tail).lower()]
        hyphenated = self._spellings[f"{head}-{tail}".lower()]
        if whole != hyphenated:
            return "" if whole > hyphenated else "-"
        if tail[0].isupper() != head.isupper() and (tail[0].isupper() or len(head) > 1):
            return "-"
        frequency = _zipf(head + tail)
        if tail in ("and", "or") and frequency < _RARE:
            return "- "  # As in "pre- and post-war".
        if _could_be_compound(head, tail):
            return "-" if frequency < (_RARE if self._hyphenates else _COMMON) else ""
        return "" if frequency or self._hyphenates or tail in _SUFFIXES else "-"

    @cached_property
    def _spellings(self) -> Counter[str]:
        spellings: Counter[str] = Counter()
        for token, count in Counter(self._document.lower().replace("‐", "-").split()).items():
            parts = token.strip(_PUNCTUATION).split("-")
            for spelling in (*parts, *map("-".join, pairwise(parts))):
                spellings[spelling] += count
        return spellings

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter broke words. If not, "long-term" was written so."""
        return any(
            head and tail and _zipf(head + tail) > min(_zipf(head), _zipf(tail))
            for head, tail in map(_halves, _BREAK.finditer(self._document))
        )


def _halves(found: re.Match[str]) -> tuple[str, str]:
    text, start = found.string, found.start()
    head = _HEAD.search(text[max(start - _LONGEST, 0) : start])
    tail = _TAIL.match(text, found.end())
    return head[0] if head else "", tail[0] if tail else ""


def _could_be_compound(head: str, tail: str) -> bool:
    return len(tail) > 2 and tail not in _SUFFIXES and min(_zipf(head), _zipf(tail)) >= _WORD


def _zipf(word: str) -> float:
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")
