"""Tells what a file is, by its content first and its ending second, and reads it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from gistmap.errors import GistmapError
from gistmap.reading._archive import Archive
from gistmap.reading._finding import is_clutter
from gistmap.reading._parts import Part, finished
from gistmap.reading._plain import read_plain
from gistmap.reading._rows import read_rows
from gistmap.reading._unreadable import Unreadable
from gistmap.support.decoding import decode
from gistmap.support.signature import is_own_content

DEEPEST_ZIP = 3
MOST_UNPACKED = 2 << 30
"""Bytes, over all the archives in one file."""

_UNSUPPORTED = "unsupported. Save it as PDF, DOCX, HTML, EPUB, Markdown or text"
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")
_PROSE = ("", ".txt", ".text", ".rst", ".md", ".markdown")
_NOT_PROSE = re.compile(
    r"\.(?:py|js|ts|css|c|h|cpp|java|go|rs|rb|sh|r|sql|json|ya?ml|toml|ini|cfg|xml|svg|ipynb|bib"
    r"|ris|tex|rtf|log|ps|eps|cxl|dot|gv|mmd|graphml|canvas|cmap)"
)
_PDF = re.compile(rb"(?:\A|[\r\n\xbf])%PDF-\d")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP", re.DOTALL)
_HTML = re.compile(
    r"\s*(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*){0,5}<(?:!doctype html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)
_MARKDOWN = re.compile(r"^(?:#{1,6} \w|```)", re.MULTILINE)


def read_parts(name: str, data: bytes, text_column: str | None = None) -> list[Part]:
    """The documents in one file. Only the name's ending counts, and no file raises."""
    return list(_Reading(text_column).parts(name, data, depth=0))


class _Reading:
    def __init__(self, text_column: str | None) -> None:
        self._text_column, self._unpacked = text_column, 0

    def parts(self, name: str, data: bytes, depth: int) -> Iterator[Part]:
        ending = PurePosixPath(name).suffix.lower()
        try:
            if data.startswith(b"PK") and data[2:4] in (b"\3\4", b"\5\6"):
                yield from self._zip(data, depth)
            elif _PDF.search(data[:1024]):
                from gistmap.reading._pdf import read_pdf

                pdf = read_pdf(data)
                yield replace(finished(pdf.passages), note=pdf.note)
            else:
                _refuse_binary(data, ending)
                yield from self._text(data, ending)
        except Unreadable as error:
            yield Part(reason=str(error))
        except GistmapError:
            raise
        except Exception as error:  # A library's surprise must not end a run of 5,000 files.
            yield Part(reason=f"damaged ({type(error).__name__}). Save it again")

    def _zip(self, data: bytes, depth: int) -> Iterator[Part]:
        archive = Archive(data)
        if any(name.startswith("word/document") for name in archive.names):
            from gistmap.reading._docx import read_docx

            yield finished(read_docx(data))
        elif "META-INF/container.xml" in archive.names:
            from gistmap.reading._epub import read_epub

            yield finished(read_epub(data))
        elif "xl/workbook.xml" in archive.names:
            yield from read_rows(data, ".xlsx", self._text_column)
        elif {"[Content_Types].xml", "META-INF/manifest.xml"} & set(archive.names):
            raise Unreadable(_UNSUPPORTED)
        else:
            yield from self._members(archive, depth)

    def _members(self, archive: Archive, depth: int) -> Iterator[Part]:
        self._unpacked += archive.expanded_size
        if depth >= DEEPEST_ZIP or self._unpacked > MOST_UNPACKED:
            raise Unreadable("too large: archives nest too deep or expand too far. Unpack it")
        names = [name for name in archive.names if not any(map(is_clutter, name.split("/")))]
        if not names:
            raise Unreadable("empty. Check what was packed")
        for name in names:
            try:
                data = archive.read(name)
                if is_own_content(name, data):
                    raise Unreadable("gistmap's own output. Leave it out of the archive")
                parts: Iterable[Part] = self.parts(name, data, depth + 1)
            except Unreadable as error:
                parts = [Part(reason=str(error))]
            for part in parts:
                inner = f"{name}/{part.name}" if part.name else name
                yield replace(part, name=inner, note=part.note and f"{name}: {part.note}")

    def _text(self, data: bytes, ending: str) -> Iterator[Part]:
        text = decode(data)
        if text is None or "\0" in text:
            known = ending and ending in (*_PROSE, *_TABLES)
            raise Unreadable("damaged: it is not text. Save it as UTF-8" if known else _UNSUPPORTED)
        marked_up = ending in (".html", ".htm", ".xhtml")
        if _HTML.match(text[:4096]) or (marked_up and "<" in text):
            from gistmap.reading._html import read_html

            yield finished(read_html(data))
        elif not text.strip():
            yield finished([])
        elif ending in _TABLES or (not _NOT_PROSE.fullmatch(ending) and _looks_tabular(text)):
            yield from read_rows(data, ending, self._text_column)
        elif _NOT_PROSE.fullmatch(ending) or text.startswith("{\\rtf"):
            raise Unreadable(_UNSUPPORTED)
        elif ending in (".md", ".markdown") or _MARKDOWN.search(text[:4096]):
            from gistmap.reading._markdown import read_markdown

            yield finished(read_markdown(text))
        else:
            yield finished(read_plain(text))


def _refuse_binary(data: bytes, ending: str) -> None:
    if _PICTURE.match(data):
        raise Unreadable("only a picture. It needs OCR")
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # Old Office files, and locked new ones.
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise Unreadable("password. Save a copy without one" if locked else _UNSUPPORTED)
    if data and ending in (".pdf", ".docx", ".epub", ".xlsx", ".zip") and b"\0" in data[:4096]:
        raise Unreadable("damaged. Save or download it again")


def _looks_tabular(text: str) -> bool:
    """JSON Lines, or a header of short names with as many separators below it."""
    first, second, *_ = [*text[:100_000].lstrip().splitlines()[:2], ""]
    if first.startswith('{"') and first.endswith("}"):
        return True
    names = re.split(r"\t|[,;](?! )", first)
    short = all(0 < len(name.split()) <= 3 for name in names)
    return len(names) > 1 and short and len(re.findall("[\t,;]", second)) >= len(names) - 1
