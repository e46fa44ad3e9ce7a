"""Finds where a sentence gives one thing two names."""

import re
from collections.abc import Iterator, Sequence

from gistmap.english.acronyms import defined_acronyms
from gistmap.records import Mention

_OTHER_NAME = re.compile(
    r",? \(?(?:(?:which )?(?:is|are) )?(?:also|sometimes|often|commonly|otherwise) "
    r"(?:called|known as|termed|referred to as) (?:an? |the )?"
    r"""["“]?([\w-]+(?: [\w-]+){0,3}?)["”]?(?=[,).;]|$)"""
)


def find_aliases(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """Pairs of a name and its acronym or other name."""
    yield from defined_acronyms(text)
    for mention in mentions:
        other = _OTHER_NAME.match(text, mention.span[1])
        named = mention.determiner != "the" or " " in mention.label or mention.proper
        if (
            other
            and mention.subject
            and named
            and " or " not in other[1]
            and " and " not in other[1]
        ):
            yield mention.label, other[1]
