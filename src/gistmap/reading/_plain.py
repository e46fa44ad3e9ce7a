"""Plain text, however it was wrapped, as passages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from gistmap.reading._hyphens import Speller
from gistmap.records import Passage

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u2060\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BULLET = re.compile(r"\s*(?:(?:[-*•‣◦]|\d{1,2}[.)])\s+){1,2}")
_RULE = re.compile(r"\s*([-=_*~])\1{2,}\s*")
_SENTENCE_END = re.compile(r"""[.!?:;,]["'”’)\]]*$""")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2})(\w[^*]{0,200}?)(?<! )\1(?![\w*])")
_PAGE_NUMBER = re.compile(r"\s*(?:Page \d+(?: of \d+)?|- ?\d+ ?-|\d{1,3})\s*")
_LONGEST_HEADING = 12


def tidy(text: str) -> str:
    """One line of composed characters and single spaces."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def read_plain(text: str, headings: bool = True) -> Iterator[Passage]:
    """A short paragraph that does not end like a sentence is taken for a heading.

    Form feeds, which PDF converters leave between pages, give the passages their page numbers.
    """
    speller = Speller(text)
    for page, lines in _paragraphs(list(_lines(text))):
        bullet = _BULLET.match(lines[0])
        wrapped = "\n".join(map(str.strip, lines)).replace("\u00ad\n", "")
        if paragraph := tidy(speller.unwrap(_BULLET.sub("", wrapped, 1) if bullet else wrapped)):
            paragraph = _EMPHASIS.sub(r"\2", paragraph)
            titled = _is_title(paragraph) and not (bullet and not _is_numbered_title(lines))
            yield Passage(paragraph, page, headings and titled)


def _lines(text: str) -> Iterator[tuple[int | None, str]]:
    """Without page numbers, running headers, rules and the rows of tables."""
    pages = [page.splitlines() for page in text.rstrip().split("\f")]
    edges = [_edges(lines) for lines in pages]
    repeats = Counter(shape for edge in edges for shape in set(edge.values()))
    for number, (lines, edge) in enumerate(zip(pages, edges, strict=True), 1):
        for at, line in enumerate(lines):
            running = at in edge and repeats[edge[at]] >= max(len(pages) / 3, 2)
            if not running and not _PAGE_NUMBER.fullmatch(line):
                blank = _RULE.fullmatch(line) or line.strip().count("\t") > 1
                yield number if pages[1:] else None, "" if blank else line


def _edges(lines: Sequence[str]) -> dict[int, str]:
    """The first and last two lines of a page, less their numbers."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    return {at: re.sub(r"[\d\s]+", "", lines[at]) for at in filled[:2] + filled[-2:]}


def _paragraphs(lines: Sequence[tuple[int | None, str]]) -> Iterator[tuple[int | None, list[str]]]:
    lengths = sorted(len(line) for _, line in lines if line.strip())
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    start, paragraph, gap = None, list[str](), False
    for page, line in lines:
        if not line.strip():
            gap = True
            continue
        if paragraph and _breaks(paragraph, line, gap or page != start, width):
            yield start, paragraph
            paragraph = []
        if not paragraph:
            start = page
        paragraph.append(line)
        gap = False
    if paragraph:
        yield start, paragraph


def _breaks(paragraph: Sequence[str], line: str, gap: bool, width: int) -> bool:
    """Whether `line` starts a new paragraph, in text that is wrapped at about `width`."""
    last, opening = paragraph[-1].strip(), line.lstrip()
    ended = _SENTENCE_END.search(last[-4:])
    if _BULLET.match(line) and (gap or ended or _BULLET.match(paragraph[0])):
        return True
    if not ended and opening[0].islower() and not (gap and _is_short(last, width)):
        return False
    if len(paragraph) == 1 and _is_title(last) and _is_short(last + opening.split()[0], width):
        return True
    return gap or bool(ended and _is_title(opening) and _is_short(opening, width))


def _is_short(line: str, width: int) -> bool:
    return len(line) < min(0.7 * width, 70)


def _is_title(text: str) -> bool:
    return text.count(" ") < _LONGEST_HEADING and not _SENTENCE_END.search(text.rstrip()[-4:])


def _is_numbered_title(lines: Sequence[str]) -> bool:
    return len(lines) == 1 and lines[0].lstrip()[0].isdigit() and lines[0].count(" ") < 5
