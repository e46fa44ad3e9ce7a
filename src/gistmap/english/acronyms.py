"""Tells which words an acronym stands for."""

import re
from collections.abc import Iterator

_BRACKETED = re.compile(r"""["”]? \(([A-Za-z][\w./-]{1,11})[),;]""")
_SMALL_WORDS = frozenset({"of", "and", "for", "the", "in", "on", "to", "at", "de", "&"})


def defined_acronyms(text: str) -> Iterator[tuple[str, str]]:
    """Each expansion that the text follows with its acronym in brackets, and that acronym."""
    for short in _BRACKETED.finditer(text):
        if long := _expansion(short[1], text[: short.start()]):
            yield long, short[1]


def initials(key: str) -> set[str]:
    """What a lemma key might be shortened to, with and without its small words."""
    words = key.split()
    main = [word for word in words if word not in _SMALL_WORDS]
    return {"".join([word[0] for word in some]).lower() for some in (words, main) if len(some) > 1}


def _expansion(short: str, before: str) -> str | None:
    """The fewest words at the end of `before` that hold the acronym's letters in order.

    This is Schwartz and Hearst's rule: the first letter must also start a word.
    """
    letters = [c for c in short.removesuffix("s").lower() if c.isalnum()]
    if sum(map(str.isupper, short)) < 2:
        return None
    pattern = re.compile(".*?".join(letters), re.IGNORECASE)
    words = before.split()[-min(len(letters) + 5, 2 * len(letters)) :]
    for at in reversed(range(len(words))):
        long = " ".join(words[at:]).strip('"“”')
        if pattern.match(long) and len(long) > len(short) + 2:
            return None if re.search(r"[,;:()]", long) else long
    return None
