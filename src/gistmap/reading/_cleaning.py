"""Takes out the furniture that looks the same in every format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gistmap.reading._hyphens import Speller
from gistmap.records import Passage

_BACK_MATTER = re.compile(
    r"(?:[\dIVX]+\.? )?(?:references?(?: cited| and notes)?|bibliography|(?:works|literature) cited"
    r"|(?:foot|end)?notes|citations|sources|external links|see also|further reading|keywords"
    r"|acknowledge?ments?|(?:table of )?contents|index|funding|conflicts? of interest"
    r"|related (?:articles|posts)|about the authors?):?",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Algorithm|Listing|Plate|FIGURE|TABLE) ?[A-Z]?\d+(?:[.-]\d+)*[a-z]?"
    r"(?:[:.|] | ?[–—-] | [A-Z]|$)|(?:Photo|Image|Credit|Source|K(?i:ey ?word))(?i:s)?: "
)
_NOTICE = re.compile(
    r"©|\bCopyright (?:\(c\) )?\d{4}|All [Rr]ights [Rr]eserved|Permission to make digital|\bISBN\b"
    r"|licensed under (?:a|the) |(?:[Ww]e|site) uses? cookies|[Ss]ubscribe to our|\w@\w+\.[a-z]"
)
_REFERENCE = re.compile(
    r"(?:\[\d+\] )?[^.]{0,60}?(?:\b[A-Z]\.|et al\.|\. (?:19|20)\d\d\. ).*"
    r"(?:\bIn Proceedings|\bpages \d|\bpp\. \d|\d+ ?\(\d+\)[:,] ?\d+|\bdoi[:.]|, \d+[–-]\d+\.$)"
)
_SYMBOL = re.compile(r"[=\\{}^_|<>$∑∫√≤≥←∈]|\w\(|;$")
_NOTE_MARK = re.compile(r"(?:(?<=[a-z]{3})|(?<=[.,;:)”])|^)[¹²³⁰-⁹]+(?: ?,[¹²³⁰-⁹]+)*")
_INLINE_MATH = re.compile(r"(?<![$\\])\$[^$ ][^$]{0,150}\$(?![$\d])")
_RESUMES = re.compile(r"[a-z]\w* .*[.!?]")
_SENTENCE_START = re.compile(r"(?<=[a-z)][.!?]) (?=[A-Z©])")
_LONGEST_FURNITURE = 1200


def clean(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Without back matter, captions, notices, formulas, code and footnotes."""
    held: Passage | None = None
    for passage in _prose(passages):
        # Furniture often stood in the middle of a sentence.
        broken = held and not held.heading and held.text[-1] not in ".!?:;"
        if held and broken and not passage.heading and _RESUMES.match(passage.text):
            text = f"{held.text}\n{passage.text}"
            held = replace(held, text=Speller(text).unwrap(text))
        else:
            if held:
                yield held
            held = passage
    if held:
        yield held


def _prose(passages: Iterable[Passage]) -> Iterator[Passage]:
    in_back_matter = False
    for passage in passages:
        text = passage.text if passage.text.isascii() else _NOTE_MARK.sub("", passage.text).strip()
        furniture = _is_furniture(text) or (len(text) < 300 and _NOTE_MARK.match(passage.text))
        if passage.heading and not furniture:
            in_back_matter = bool(_BACK_MATTER.fullmatch(text))
        if furniture or (in_back_matter and (passage.heading or not _is_long_prose(text))):
            continue
        if text := _without_notice(text):
            yield passage if text == passage.text else replace(passage, text=text)


def _is_furniture(text: str) -> bool:
    if len(text) > _LONGEST_FURNITURE:
        return False
    text = _INLINE_MATH.sub("x", text)
    words = text.count(" ") + 1
    lettered = 2 * sum(map(str.isalpha, text)) > len(text)
    symbolic = len(_SYMBOL.findall(text)) > max(words / 4, 1)
    return (
        not lettered
        or symbolic
        or text.startswith(("$$", "http"))
        or bool(_CAPTION.match(text) or _REFERENCE.match(text))
    )


def _is_long_prose(text: str) -> bool:
    """Plain text may not show where back matter ends, and "Notes" may be a chapter of them."""
    words = text.split()
    plain = sum(word.islower() and word.isalpha() for word in words)
    return len(words) > 60 and plain > 0.75 * len(words)


def _without_notice(text: str) -> str:
    """An abstract often ends with its publisher's notice, and is worth keeping up to there."""
    if not _NOTICE.search(text):
        return text
    sentences = _SENTENCE_START.split(text)
    at = next((at for at, sentence in enumerate(sentences) if _NOTICE.search(sentence)), 0)
    if len(sentences) - at > 6:
        return " ".join(sentence for sentence in sentences if not _NOTICE.search(sentence))
    return " ".join(sentences[:at])
