"""Plain text: a file's bytes as text, and labels fit for formats that lack some characters."""

import re

# Control characters, lone surrogates and the two code points that XML forbids besides.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def as_text(data: bytes) -> str:
    """The text, whatever its encoding, with "\\n" for every kind of line end."""
    from gistmap.support.decoding import decode

    text = decode(data)
    if text is None:
        raise ValueError("it is not text in an encoding that gistmap knows; save it as UTF-8")
    return re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff"))


def one_line(text: str) -> str:
    """The text with a single space for each run of white space and unprintable characters."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
