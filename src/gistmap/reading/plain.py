"""Plain text, however it was wrapped, as passages."""

import re
import unicodedata
from collections.abc import Iterator

from gistmap.records import Passage

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u2060\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BULLET = re.compile(r"\s*(?:[-*•‣◦]|\d{1,2}[.)])\s+")
_RULE = re.compile(r"\s*([-=_*~])\1{2,}\s*")
_SENTENCE_END = re.compile(r"""[.!?:;,]["'”’)\]]*$""")
_LONGEST_HEADING = 12


def tidy(text: str) -> str:
    """One line of composed characters and single spaces."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def read_plain(text: str) -> Iterator[Passage]:
    """A short paragraph that does not end like a sentence is taken for a heading."""
    for lines in _paragraphs(text):
        bullet = _BULLET.match(lines[0])
        if paragraph := tidy(" ".join(lines)[bullet.end() if bullet else 0 :]):
            short = len(paragraph.split()) <= _LONGEST_HEADING
            yield Passage(
                paragraph, heading=short and not bullet and not _SENTENCE_END.search(paragraph)
            )


def _paragraphs(text: str) -> Iterator[list[str]]:
    lines: list[str] = []
    for line in text.splitlines():
        blank = not line.strip() or _RULE.fullmatch(line)
        if lines and (blank or _starts_item(lines, line)):
            yield lines
            lines = []
        if not blank:
            lines.append(line)
    if lines:
        yield lines


def _starts_item(lines: list[str], line: str) -> bool:
    """Wrapping can put a dash or "12." first on a line, but only in mid-sentence."""
    return bool(
        _BULLET.match(line) and (_BULLET.match(lines[0]) or _SENTENCE_END.search(lines[-1].strip()))
    )
