"""Bytes to text, for every reader."""

import re
from collections.abc import Iterator

from charset_normalizer import from_bytes

# Left to choose among all code pages, a detector turns short Western text into Baltic.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]
# Not str.splitlines, which also breaks at form feeds and Unicode's separators.
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def decode(data: bytes) -> str | None:
    """The text in UTF-8, UTF-16, UTF-32, Windows-1252 or GBK, or None if the bytes are not text."""
    if b"\0" not in data:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            pass
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    return None if match is None else str(match)


def lines_of(text: str) -> Iterator[str]:
    """Lines with their endings, without a second copy of the whole text."""
    return map(re.Match.group, _LINE.finditer(text))
