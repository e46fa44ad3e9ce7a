"""Finds where a sentence gives one thing two names."""

import re
from collections.abc import Iterator, Sequence

from gistmap.records import Mention

_BRACKETED = re.compile(r"""["”]? \(([A-Za-z][\w./-]{1,11})[),;]""")
_OTHER_NAME = re.compile(
    r",? \(?(?:(?:which )?(?:is|are) )?(?:also|sometimes|often|commonly|otherwise) "
    r"(?:called|known as|termed|referred to as) (?:an? |the )?"
    r"""["“]?([\w-]+(?: [\w-]+){0,3}?)["”]?(?=[,).;]|$)"""
)


def find_aliases(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """Pairs of a name and its acronym or other name."""
    for short in _BRACKETED.finditer(text):
        if long := _expansion(short[1], text[: short.start()]):
            yield long, short[1]
    for mention in mentions:
        other = _OTHER_NAME.match(text, mention.span[1])
        if other and mention.subject and " or " not in other[1] and " and " not in other[1]:
            yield mention.label, other[1]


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
