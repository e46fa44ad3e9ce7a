"""Tells English from other languages, giving the benefit of the doubt to lists and jargon."""

import re

_ENGLISH = frozenset(
    "the of and that with for are was this from have which not be by it they their can".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 6000
_FEWEST_WORDS = 12


def is_english(text: str) -> bool:
    middle = max(len(text) - _SAMPLE, 0) // 2
    words = _WORD.findall(text[middle : middle + _SAMPLE].lower())
    letters = "".join(words)
    if 2 * len(letters.encode("ascii", "ignore")) < len(letters):
        return False
    if len(words) < _FEWEST_WORDS or sum(word in _ENGLISH for word in words) > 0.1 * len(words):
        return True
    from wordfreq import get_frequency_dict

    common = get_frequency_dict("en", "small")
    long = [word for word in words if len(word) > 3]
    return sum(word in common for word in long) >= 0.5 * len(long)
