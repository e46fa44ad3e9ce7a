"""Telling a lexicon's format by its content, and applying the options on its source."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gistmap.errors import InputError, UsageError
from gistmap.lexicons._building import numbered_lines
from gistmap.lexicons._cilin import ENTRY, read_cilin
from gistmap.lexicons._glossary import is_header, read_glossary, text_rows
from gistmap.lexicons._layers import Layer, Lexicon
from gistmap.lexicons._lists import read_list, read_rows
from gistmap.lexicons._obo import OPENING, read_obo
from gistmap.lexicons._ppdb import RULE, read_ppdb
from gistmap.lexicons._rdf import TURTLE, XML, parse_rdf
from gistmap.lexicons._skos import read_skos
from gistmap.lexicons._source import ZIP, parse_source, read_bytes
from gistmap.records import StrPath
from gistmap.support.decoding import decode
from gistmap.tables import parse_table

_TOP = 20  # Lines that may come before a format shows itself: titles, licences.
_CONCEPT_LAYERS = ("synonyms", "hierarchy")
_JSON = re.compile(r'\s*(\[\s*)*(\{\s*"|\[\s*")')


def load_lexicon(source: StrPath) -> Lexicon:
    """Read a lexicon of any format into layers, finest first.

    Args:
        source: A file or "wordnet", perhaps with options after a colon: Cilin's code lengths
            (`cilin.txt:7,5`), PPDB's score cut (`ppdb.gz:3.5`), a SKOS language (`yso.rdf:fi`)
            or the names of layers (`pato.obo:synonyms`).
    """
    parsed = parse_source(source)
    if parsed.path is None:
        from gistmap.lexicons._wordnet_layers import wordnet_lexicon

        return _pick(wordnet_lexicon(), parsed.options)
    lexicon = _read(read_bytes(parsed.path), str(parsed.path), parsed.options)
    layers = [layer for layer in lexicon.layers if layer.terms]
    if not layers:
        raise InputError(
            f"{source}: relates no two terms; a lexicon gives terms their synonyms or neighbours."
        )
    return replace(lexicon, layers=layers)


def _read(data: bytes, name: str, options: Sequence[str]) -> Lexicon:
    if data.startswith(ZIP):
        rows = list(text_rows(parse_table(data, name, header=False)))
        glossary = _as_glossary((cells for _, cells in rows[:_TOP]), data, name)
        return _pick(glossary or read_rows(rows, name), options)

    text = _decode(data, name)
    top = [line for _, line in islice(numbered_lines(text), _TOP)]
    if not top:
        raise InputError(f"{name}: empty; a lexicon gives terms their synonyms or neighbours.")
    if any(map(ENTRY.match, top)):
        return read_cilin(text, name, options)
    if any(map(RULE.match, top)):
        return read_ppdb(text, name, options)
    if (xml := bool(XML.match(top[0]))) or any(map(TURTLE.match, top)):
        layers = [option for option in options if option in _CONCEPT_LAYERS]
        languages = [option for option in options if option not in layers] or ["en"]
        if len(languages) > 1:
            raise UsageError(f"{name}: choose one language, or give the file once for each.")
        return _pick(read_skos(parse_rdf(text, name, xml=xml), name, languages[0]), layers)
    if any(map(OPENING.match, top)):
        return _pick(read_obo(text, name), options)
    if _JSON.match(text, 0, 1000):
        raise InputError(f"{name}: JSON is not read as a lexicon; export it as Turtle, OBO or CSV.")
    cells = ([cell.strip('"') for cell in re.split(r"[\t,;|]", line)] for line in top)
    return _pick(_as_glossary(cells, data, name) or read_list(text, name), options)


def _as_glossary(top: Iterable[list[str]], data: bytes, name: str) -> Lexicon | None:
    header = next(filter(is_header, top), None)
    if header is None:
        return None
    headings = [cell for cell in header if cell.strip()]
    return read_glossary(parse_table(data, name, likely=headings))


def _decode(data: bytes, name: str) -> str:
    # A few lines of GBK pass for Western text too, but Cilin is known to be Chinese.
    if ENTRY.search(data[:1000].decode("ascii", "replace")):
        for encoding in "utf-8-sig", "gb18030":
            with suppress(UnicodeDecodeError):
                return data.decode(encoding)
    text = decode(data)
    if text is None or "\0" in text:
        raise InputError(f"{name}: not text in an encoding we know; save it as UTF-8 or .xlsx.")
    return text


def _pick(lexicon: Lexicon, names: Sequence[str]) -> Lexicon:
    """Keep the named layers. Shares that add up to less than the whole weight grow to fill it."""
    if not names:
        return lexicon

    def short(layer: Layer) -> str:
        return layer.name.removeprefix(lexicon.name).lstrip(": ")

    known = list(filter(None, map(short, lexicon.layers)))
    if unknown := [name for name in names if name not in known]:
        fix = f"choose from {', '.join(known)}" if known else "a plain list takes no options"
        raise UsageError(f"{lexicon.name}: no layer {unknown[0]!r}; {fix}.")
    layers = [layer for layer in lexicon.layers if short(layer) in names]
    total = min(1.0, sum(layer.weight for layer in layers))
    return replace(lexicon, layers=[replace(one, weight=one.weight / total) for one in layers])
