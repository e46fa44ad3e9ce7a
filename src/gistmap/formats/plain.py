"""Labels made fit for formats that cannot hold every character."""

import re

# Control characters, lone surrogates and the two code points that XML forbids besides.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """The text with a single space for each run of white space and unprintable characters."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
