"""A web page's main content, without the site around it."""

import re
from contextlib import suppress

from gistmap.reading._elements import HEADINGS, is_hidden, read_elements, words
from gistmap.reading._plain import read_plain
from gistmap.reading._trees import Element, parse_html, text_of
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage
from gistmap.support.decoding import decode

_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
# Declarations that files often belie, and whose true cases `decode` knows.
_DOUBTFUL_CHARSET = re.compile(r"utf|unicode|(?:us-)?ascii|latin-?1$|iso-?8859-1$", re.I)
_HEAD_BYTES = 8192
# Browsers read on past these tags, and the parser does not.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.I)

_MAIN = "descendant::*[self::main or @role='main' or @itemprop='articleBody']"
_SITE_TAGS = words("aside footer form header menu nav")
_SITE_ROLES = words("alertdialog banner complementary contentinfo dialog menu navigation search")
_SITE_NAMES = words("""
    ad ads advert advertisement banner breadcrumb breadcrumbs byline catlinks footer hatnote infobox
    masthead menu modal nav navbar navbox navigation newsletter noprint pager pagination popup
    printfooter promo related share sharing sidebar signup skip social subscribe toc toolbar""")
# These can outweigh the article that they come with.
_BULKY_NAMES = words("comments consent cookie cookies disqus gdpr onetrust")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")


def read_html(data: bytes) -> list[Passage]:
    """A page with nothing but furniture is read whole, and one of preformatted text as plain."""
    page = parse_page(data)
    _remove_site(page)
    if passages := read_elements(_main_content(page)):
        if all(passage.heading for passage in passages):
            passages += _preformatted(page)
        return passages
    page = parse_page(data)
    return _preformatted(page) or read_elements(page)


def parse_page(data: bytes) -> Element:
    return parse_html(_EARLY_END.sub("", _decode(data)))


def _decode(data: bytes) -> str:
    """A page keeps its declaration when it is saved again as Unicode, so UTF-8 comes first."""
    if b"\0" not in data[:_HEAD_BYTES]:
        with suppress(UnicodeError):
            return data.decode("utf-8-sig")
    declared = match[1].decode() if (match := _CHARSET.search(data, 0, _HEAD_BYTES)) else ""
    if declared and not _DOUBTFUL_CHARSET.match(declared):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared)
    if (text := decode(data)) is None:
        raise Unreadable("damaged: it is not text. Save the page again")
    return text


def _remove_site(page: Element) -> None:
    for code in list(page.iter("script", "style")):
        code.text = None
    half = _length(page) / 2
    # Names such as "has-sidebar" also turn up on the wrappers of the content.
    wrappers = {page, *page.iter("body")}
    for landmark in page.xpath(f"{_MAIN} | descendant::h1"):
        while landmark not in wrappers:
            wrappers.add(landmark)
            landmark.attrib.pop("class", None)
            landmark = landmark.getparent()
    stack = [page]
    while stack:
        element = stack.pop()
        if element.tag == "header":
            _keep_title(element)
        elif _is_site(element, wrapper=element in wrappers, half=half):
            element.clear(keep_tail=True)
        else:
            stack.extend(element)


def _is_site(element: Element, *, wrapper: bool, half: float) -> bool:
    if element.tag in ("nav", "footer") or element.get("role") in _SITE_ROLES:
        return not element.xpath(_MAIN)
    if wrapper or element.tag in HEADINGS:
        return False
    if is_hidden(element):
        return True
    names = _names(element)
    if names & _BULKY_NAMES:
        return True
    return bool(element.tag in _SITE_TAGS or names & _SITE_NAMES) and _length(element) < half


def _names(element: Element) -> set[str]:
    """The words of an element's classes and id, unless the id only repeats its heading."""
    identifier = element.get("id", "")
    if not identifier and "class" not in element.attrib:
        return set()
    titled = element.tag == "section" or "section" in element.get("class", "").split()
    if titled or element.getparent().tag in HEADINGS:
        identifier = ""
    declared = f"{element.get('class', '')} {identifier}"
    return {part.lower() for part in _NAME_PART.findall(declared)}


def _keep_title(header: Element) -> None:
    """An article's header holds its title, and a site's header only the site's name."""
    in_article = next(header.iterancestors("article", "main", "section"), None) is not None
    title = next(header.iter(*HEADINGS), None)
    of_site = not in_article and bool(header.xpath(".//a | .//nav | ..//main//h1"))
    header.clear(keep_tail=True)
    if title is not None and not of_site:
        title.tail = None
        header.append(title)


def _main_content(page: Element) -> Element:
    """Narrows the page to what it marks as main, and then to an article that is most of that."""
    content = page
    for path, share in ((_MAIN, 0.2), ("descendant::article", 0.6)):
        best = max(_outermost(content.xpath(path)), key=_length, default=None)
        if best is not None and _length(best) > share * _length(content):
            content = best
    title = page.find(".//h1")
    if title is not None and not content.xpath("ancestor-or-self::h1 | descendant::h1"):
        content.text, title.tail = None, content.text
        content.insert(0, title)
    return content


def _outermost(elements: list[Element]) -> list[Element]:
    found = set(elements)
    return [element for element in elements if found.isdisjoint(element.iterancestors())]


def _preformatted(page: Element) -> list[Passage]:
    return list(read_plain("\n\n".join(map(text_of, page.xpath("//pre[not(.//code)]")))))


def _length(element: Element) -> int:
    return sum(map(len, text_of(element).split()))
