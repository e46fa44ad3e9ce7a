"""A Word document's body, as it reads with its tracked changes accepted.

Headers, footers, notes and comments are other parts of the file, and are never opened.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from posixpath import dirname, join
from typing import Literal

from gistmap.reading._archive import Archive
from gistmap.reading._prose import Prose
from gistmap.reading._trees import Element, parse_xml, text_of
from gistmap.reading._unreadable import Unreadable
from gistmap.records import Passage

Role = Literal["text", "heading", "superscript", "link", "formula", "skipped"]

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_HEADING_STYLE = re.compile(r"heading ?\d|title|subtitle|bibliography heading")
_SKIPPED_STYLE = re.compile(
    r"toc ?\d|toc heading|index \d|table of \w+|header|footer|(?:\w+ )?caption|(?:source ?)?code"
    r"|code ?block|html preformatted|(?:endnote ?)?bibliography|(?:foot|end)note reference"
)
_SKIPPED_GALLERIES = {"Table of Contents", "Bibliographies"}
# A `Fallback` repeats a text box for old versions of Word, and `rt` is a pronunciation guide.
_UNREAD = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "tblPr", "tcPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_OFF = {"0", "false", "off"}
_BODY_LEVEL = "9"


def read_docx(data: bytes) -> list[Passage]:
    if data.startswith(_COMPOUND_FILE) and _ENCRYPTED_STREAM in data:
        raise Unreadable("password. Save a copy without one")
    archive = Archive(data)
    main = _main_part(archive)
    styles = join(dirname(main), "styles.xml")
    body = _Body(_style_roles(parse_xml(archive.read(styles))) if styles in archive else {})
    body.read(parse_xml(archive.read(main)))
    return body.prose.passages


class _Body:
    """Walks the document. Recursion is safe, because the XML parser bounds the depth."""

    def __init__(self, styles: dict[str, Role]) -> None:
        self.prose = Prose()
        self._styles = styles

    def read(self, parent: Element) -> None:
        for child in parent:
            name = _name(child)
            if name == "p":
                self._read_paragraph(child)
            elif name == "tc":
                with self.prose.cell():
                    self.read(child)
            elif name not in _UNREAD and not _is_generated(child):
                self.read(child)
        self.prose.end_paragraph()

    def _read_paragraph(self, paragraph: Element) -> None:
        properties = _child(paragraph, "pPr")
        role = self._role(properties)
        boxes: list[Element] = []
        # Word splits runs anywhere, even within one citation mark.
        for kind, runs in groupby(self._runs(paragraph, boxes), key=lambda run: run[0]):
            text = "".join(text for _, text in runs)
            if "skipped" in (role, kind):
                continue
            if kind == "superscript":
                self.prose.add_superscript(text)
            elif kind == "formula":
                self.prose.add_formula(text)
            else:
                self.prose.add(text, linked=kind == "link")
        mark_deleted = _child(_child(properties, "rPr"), "del") is not None
        if boxes or not mark_deleted:
            self.prose.end_paragraph(heading=role == "heading")
        for box in boxes:
            self.read(box)

    def _runs(
        self, parent: Element, boxes: list[Element], role: Role = "text"
    ) -> Iterator[tuple[Role, str]]:
        """Text boxes are set aside in `boxes`, so as not to split the sentence they hang on."""
        for child in parent:
            name = _name(child)
            if name == "t":
                yield role, child.text or ""
            elif name == "r":
                own = self._role(_child(child, "rPr"))
                yield from self._runs(child, boxes, role if own == "text" else own)
            elif name in _CHARACTERS:
                yield role, _CHARACTERS[name]
            elif name == "hyperlink":
                yield from self._runs(child, boxes, "link")
            elif name == "oMath":
                yield "formula", text_of(child)
            elif name == "txbxContent":
                boxes.append(child)
            elif name not in _UNREAD:
                yield from self._runs(child, boxes, role)

    def _role(self, properties: Element | None) -> Role:
        role: Role = "text"
        for setting in () if properties is None else properties:
            if _name(setting) in ("pStyle", "rStyle"):
                style = _value(setting)
                role = self._styles.get(style) or _named_role(style) or role
            elif role != "skipped":
                role = _set_role(setting) or role
        return role


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive:
        for relationship in parse_xml(archive.read("_rels/.rels")).iter("{*}Relationship"):
            if relationship.get("Type", "").endswith("/officeDocument"):
                return str(relationship.get("Target", "")).lstrip("/")
    return "word/document.xml"


def _style_roles(styles: Element) -> dict[str, Role]:
    """By style id. Ids are in the author's language, but built-in styles' names are English."""
    roles: dict[str, Role] = {}
    heirs: dict[str, list[str]] = {}
    for style in styles.iter("{*}style"):
        identifier = _value(style, "styleId")
        heirs.setdefault(_value(_child(style, "basedOn")), []).append(identifier)
        set_role = next(filter(None, map(_set_role, style.iter())), None)
        if role := _named_role(_value(_child(style, "name"))) or set_role:
            roles[identifier] = role
    bases = list(roles)
    while bases:
        base = bases.pop()
        for heir in heirs.get(base, ()):
            if heir not in roles:
                roles[heir] = roles[base]
                bases.append(heir)
    return roles


def _named_role(style: str) -> Role | None:
    if _HEADING_STYLE.fullmatch(style.lower()):
        return "heading"
    return "skipped" if _SKIPPED_STYLE.fullmatch(style.lower()) else None


def _set_role(setting: Element) -> Role | None:
    match _name(setting):
        case "vanish":
            return "text" if _value(setting) in _OFF else "skipped"
        case "vertAlign" if _value(setting) == "superscript":
            return "superscript"
        case "outlineLvl":
            return "text" if _value(setting) == _BODY_LEVEL else "heading"
    return None


def _is_generated(block: Element) -> bool:
    gallery = _child(_child(_child(block, "sdtPr"), "docPartObj"), "docPartGallery")
    return _value(gallery) in _SKIPPED_GALLERIES


def _name(element: Element) -> str:
    """Without its namespace, which differs between the strict and the transitional format."""
    return str(element.tag).rpartition("}")[2]


def _child(parent: Element | None, name: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren("{*}" + name), None)


def _value(element: Element | None, attribute: str = "val") -> str:
    if element is None:
        return ""
    return str(element.get(element.tag.removesuffix(_name(element)) + attribute, ""))
