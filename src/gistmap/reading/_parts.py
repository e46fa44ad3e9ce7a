"""One document's worth of a file: all of it, a row, or an archive's member."""

from collections.abc import Iterable
from dataclasses import dataclass

from gistmap.reading._cleaning import clean
from gistmap.reading._language import is_english
from gistmap.records import Passage


@dataclass(frozen=True, slots=True)
class Part:
    """It has passages, or else the `reason` why not. `note` is something to tell the user."""

    passages: tuple[Passage, ...] = ()
    reason: str | None = None
    name: str | None = None
    note: str | None = None


def finished(found: Iterable[Passage]) -> Part:
    """The passages without their furniture, if they are English prose."""
    raw = list(found)
    passages = tuple(clean(raw))
    if not is_english(" ".join(passage.text for passage in passages or raw)):
        return Part(reason="not English. Translate it first")
    if not passages:
        return Part(reason="empty: it has no prose. Check that it was saved with its text")
    return Part(passages)
