"""An EPUB book's chapters, in reading order."""

import posixpath
import re
from urllib.parse import unquote

from gistmap.reading._archive import Archive
from gistmap.reading._elements import read_elements
from gistmap.reading._html import parse_page
from gistmap.reading._trees import MOST_MARKUP_BYTES, parse_xml
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage

_ENCRYPTION = "META-INF/encryption.xml"
_FURNITURE = {"bibliography", "colophon", "copyright-page", "cover", "index", "loi", "lot", "toc"}
# Chapters are parsed as HTML, since many are not valid XML; but HTML never closes `<title/>`.
_EMPTY_TAG = re.compile(rb"<(title|script|style|textarea|iframe)\b[^<>]*/>")


def read_epub(data: bytes) -> list[Passage]:
    archive = Archive(data)
    chapters = _chapters(archive)
    # Books without DRM list their obfuscated fonts as encrypted too.
    if _encrypted(archive).intersection(chapters):
        raise Unreadable("password: the book is locked by DRM. Use a copy without it")
    passages: list[Passage] = []
    size = 0
    for name in chapters:
        chapter = archive.read(name)
        size += len(chapter)
        if size > MOST_MARKUP_BYTES:
            raise Unreadable("too large: it has too much text. Split it into smaller files")
        page = parse_page(_EMPTY_TAG.sub(b"", chapter))
        if _FURNITURE.isdisjoint(page.xpath("string(body/@*[name()='epub:type'])").split()):
            passages += read_elements(page)
    return passages


def _chapters(archive: Archive) -> list[str]:
    """The spine's pages, once each, without the cover, the contents and their like."""
    rootfile = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile")
    if rootfile is None:
        raise Unreadable("damaged: it lists no chapters. Download it again")
    path = rootfile.get("full-path", "")
    package = parse_xml(archive.read(path))

    def member(href: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(href)))

    pages = {
        item.get("id"): member(item.get("href", ""))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    # A reference to a place within a file matches no page, so the rest of that file is read.
    furniture = {
        member(reference.get("href", ""))
        for reference in package.iter("{*}reference")
        if reference.get("type") in _FURNITURE
    }
    spine = dict.fromkeys(pages.get(item.get("idref")) for item in package.iter("{*}itemref"))
    chapters = [name for name in spine if name is not None]
    return [name for name in chapters if name not in furniture] or chapters


def _encrypted(archive: Archive) -> set[str]:
    if _ENCRYPTION not in archive:
        return set()
    references = parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
