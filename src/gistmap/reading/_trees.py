"""XML and HTML parsed within limits, with nothing fetched and no entity expanded."""

from typing import TypeAlias

from lxml import etree

from gistmap.reading._unreadable import Unreadable

Element: TypeAlias = etree._Element

MOST_MARKUP_BYTES = 64 * 2**20
MOST_TAGS_AND_ATTRIBUTES = 4_000_000


def parse_xml(data: bytes) -> Element:
    _check_size(data)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        _check_depth(parser)
        raise Unreadable("damaged. Save or download it again") from error


def parse_html(text: str) -> Element:
    """The `html` element. HTML has no syntax errors, and no entities but the standard ones."""
    data = text.replace("\0", "").encode(errors="replace")
    _check_size(data)
    # `huge_tree` admits embedded pictures, and the depth that unclosed tags run up.
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(data or b" ", parser)
    _check_depth(parser)
    return etree.Element("html") if root is None else root


def text_of(element: Element) -> str:
    return str(etree.tostring(element, method="text", encoding=str, with_tail=False))


def _check_size(data: bytes) -> None:
    """A tree takes a hundred bytes or more for each node, however short its markup."""
    nodes = data.count(b"<") + data.count(b"=")
    if len(data) > MOST_MARKUP_BYTES or nodes > MOST_TAGS_AND_ATTRIBUTES:
        raise Unreadable("too large: it has too much markup. Split it into smaller files")


def _check_depth(parser: etree.XMLParser | etree.HTMLParser) -> None:
    """Past its limit on depth, the HTML parser drops the rest of the page and raises nothing."""
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise Unreadable("too large: its markup is nested too deeply. Save it as plain text")
