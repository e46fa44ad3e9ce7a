"""The way from a PDF's bytes to its passages: runs, rows, blocks, paragraphs."""

from gistmap.reading._parts import Part
from gistmap.reading._pdf.blocks import find_blocks
from gistmap.reading._pdf.flow import find_passages
from gistmap.reading._pdf.furniture import without_furniture
from gistmap.reading._pdf.lines import Page, Style, find_rows
from gistmap.reading._pdf.paragraphs import find_paragraphs
from gistmap.reading._pdf.process import scan
from gistmap.reading._unreadable import Unreadable

_LISTED = 8


def read_pdf(data: bytes) -> Part:
    """Every sentence of a passage starts on the passage's page. Raises `Unreadable`."""
    if not data:
        raise Unreadable("empty. Check that it was saved with its text")
    pages, pictures, scans = [], False, []
    for found in scan(data):
        pages.append(Page(find_rows(found["runs"]), found["height"]))
        pictures |= found["picture"]
        if found["image"]:
            scans.append(len(pages))

    body = Style.prevailing(pages)
    paragraphs = [
        paragraph
        for number, page in enumerate(without_furniture(pages, body), start=1)
        for block in find_blocks(page, body)
        for paragraph in find_paragraphs(block, number, body)
    ]
    if passages := find_passages(paragraphs):
        return Part(tuple(passages), note=_scans_note(scans) if scans else None)
    if pictures:
        raise Unreadable("only a picture. It needs OCR: run it through a tool such as OCRmyPDF")
    raise Unreadable("empty. Check that it holds sentences, and not only tables or forms")


def _scans_note(pages: list[int]) -> str:
    listed = ", ".join(map(str, pages[:_LISTED]))
    rest = f" and {len(pages) - _LISTED} more" if pages[_LISTED:] else ""
    return f"page{'s' * (len(pages) > 1)} {listed}{rest}: only a picture. Scanned text needs OCR"
