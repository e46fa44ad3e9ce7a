"""The way from a PDF's bytes to its passages: runs, rows, blocks, paragraphs."""

from gistmap.reading.pdf.blocks import find_blocks
from gistmap.reading.pdf.flow import find_passages
from gistmap.reading.pdf.furniture import without_furniture
from gistmap.reading.pdf.lines import Page, Style, find_rows
from gistmap.reading.pdf.paragraphs import find_paragraphs
from gistmap.reading.pdf.process import scan
from gistmap.reading.unreadable import Unreadable
from gistmap.records import Passage


def read_pdf(data: bytes) -> list[Passage]:
    """Every sentence of a passage starts on the passage's page. Raises `Unreadable`."""
    if not data:
        raise Unreadable("empty. Check that it was saved with its text")
    pages, pictures = [], False
    for found in scan(data):
        pages.append(Page(find_rows(found["runs"]), found["height"]))
        pictures |= found["picture"]

    body = Style.prevailing(pages)
    paragraphs = [
        paragraph
        for number, page in enumerate(without_furniture(pages, body), start=1)
        for block in find_blocks(page, body)
        for paragraph in find_paragraphs(block, number, body)
    ]
    if passages := find_passages(paragraphs):
        return passages
    if pictures:
        raise Unreadable("only a picture. It needs OCR: run it through a tool such as OCRmyPDF")
    raise Unreadable("empty. Check that it holds sentences, and not only tables or forms")
