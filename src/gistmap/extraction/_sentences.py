"""Cuts text into sentences, and documents into pieces, both of bounded length."""

import re
from collections.abc import Iterable, Iterator

from gistmap.records import Passage, Sentence

LONGEST = 1000
"""Characters. Anything longer is a list or a dump, and the parser's memory grows with it."""

_PIECE = 16_000
_BOUNDARY = re.compile(
    r"""([.!?…]+["'”’)\]]*(?:\[[\d, –-]+\])*) (?=["'“‘(\[`]*(?:[^\W_a-z]|[a-z]{1,2}[A-Z]))"""
)
_ABBREVIATION = re.compile(
    r"""(?:^|[\s(\["“])(?:[A-Z]|(?:[A-Za-z]\.)+[A-Za-z]|Ph\.D|Mrs?|Ms|Drs?|Prof|St|Mt|Jr|Sr|Gen|Col
    |Lt|Sgt|Capt|Maj|Adm|Rev|Sen|Rep|Gov|Inc|Corp|Co|Ltd|Bros|[Nn]os?|[Ff]igs?|Eqs?|Sec|[Vv]ol|vs?
    |al|cf|ca?|pp?|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$""",
    re.VERBOSE,
)
_OPENER = re.compile(
    r"(?:The|This|These|It|They|He|She|We|There|Its|Some|Most|However|But"
    r"|In|When|If|For|As|At|On|After),? "
)


def cut(passages: Iterable[Passage]) -> Iterator[list[Sentence]]:
    """A document's bare sentences, in pieces that can be parsed apart."""
    piece: list[Sentence] = []
    size = 0
    for passage in passages:
        for text in split_sentences(passage.text):
            if size > (_PIECE if passage.heading else 2 * _PIECE):
                yield piece
                piece, size = [], 0
            piece.append(Sentence(text, passage.page, passage.heading))
            size += len(text)
    if piece:
        yield piece


def split_sentences(passage: str) -> Iterator[str]:
    start = 0
    for boundary in _BOUNDARY.finditer(passage):
        end = boundary.end(1)
        abbreviated = _ABBREVIATION.search(passage[max(start, end - 12) : end])
        if not abbreviated or _OPENER.match(passage, end + 1):
            yield from _bounded(passage[start:end])
            start = end + 1
    yield from _bounded(passage[start:])


def _bounded(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > LONGEST:
        limit = start + LONGEST
        breaks = (sentence.rfind(mark, start, limit) + 1 for mark in (". ", "; ", " "))
        end = next((at for at in breaks if at > start + 1), limit)
        yield sentence[start:end].strip()
        start = end
    if rest := sentence[start:].strip():
        yield rest
