"""Rejoins the words that a line's end broke, and keeps the hyphens that are true."""

import re
from collections.abc import Iterable
from functools import cached_property

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_COMMON = 1.5e-6
_BROKEN = re.compile(r"([^\W\d_]+)-\n([^\W\d_]+)")


class Hyphens:
    """Goes by the document's own spellings, and then by English at large."""

    def __init__(self, text: str) -> None:
        self._text = text

    def join(self, lines: Iterable[str]) -> str:
        """The lines as one."""
        text = "\n".join(line.strip() for line in lines).replace("\u00ad\n", "")
        if "-\n" in text:
            text = re.sub(r"(?<=\w)-\n", "-", _BROKEN.sub(self._mend, text))
        return text.replace("\n", " ")

    def _mend(self, broken: re.Match[str]) -> str:
        from wordfreq import word_frequency

        left, right = broken[1], broken[2]
        whole, hyphenated = left + right, f"{left}-{right}"
        if right in ("and", "or", "to") and word_frequency(whole, "en") < _COMMON:
            return f"{left}- {right}"  # "Short- and long-term".
        if hyphenated.lower() in self._spellings or not right.islower():
            return hyphenated
        if whole.lower() in self._spellings or word_frequency(whole, "en") > _COMMON:
            return whole
        words = (
            len(half) > 2 and word_frequency(half, "en") > 5 * _COMMON for half in (left, right)
        )
        return hyphenated if all(words) else whole

    @cached_property
    def _spellings(self) -> set[str]:
        return set(_WORD.findall(self._text.lower()))
