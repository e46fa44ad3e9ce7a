"""A table of terms with headed columns: the term, its synonyms, perhaps a broader term."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gistmap.errors import InputError
from gistmap.lexicons._building import report_skipped
from gistmap.lexicons._concepts import Concept, concept_lexicon
from gistmap.lexicons._layers import Lexicon
from gistmap.tables import Table

_TERM = re.compile(r"(pref(erred)?|canonical|main)? ?(term|word|name|label|concept|phrase)?s?")
_SYNONYMS = re.compile(
    r"(synonym|alias(es)?|variant|abbreviation|acronym|also known as|aka|used? for|uf"
    r"|(alt|alternat(e|ive)|other|non preferred) ?(label|name|term|spelling))s?"
)
_BROADER = re.compile(r"((broader|parent) ?(term|concept)?|hypernym|category|bt)s?")
_PROSE = re.compile(r"(definition|description|meaning|comment|(scope )?note)s?")
_UNNAMED = re.compile(r"column_\d+")
_BLANKS = frozenset({"", "-", "–", "—", "?", "n/a", "N/A", "#N/A", "none", "None", "null", "NULL"})

log = logging.getLogger(__name__)


def is_header(cells: Iterable[str]) -> bool:
    """Whether two cells are headings of different kinds. One alone may be a word in a list."""
    headings = list(filter(None, map(_fold, cells)))
    kinds = _TERM, _SYNONYMS, _BROADER, _PROSE
    found = [kind for kind in kinds if any(map(kind.fullmatch, headings))]
    return len(found) > 1 or (len(headings) > 1 and "synonyms" in headings[1:])


def read_glossary(table: Table) -> Lexicon:
    term, synonyms, broader = _columns(table)
    concepts, skipped = [], []
    for line, cells in text_rows(table):
        if cells == [column.strip() for column in table.columns]:  # Repeated on every page.
            continue
        if cells[term] in _BLANKS:
            skipped.append(line)
            continue
        names = [cells[term], *(name for i in synonyms for name in _items(cells[i]))]
        # A broader term is one term, whose commas are its own.
        parents = [name for i in broader for name in _items(cells[i], commas=False)]
        concepts.append(Concept(names, parents))
    report_skipped(table.name, skipped, "without a term")
    return concept_lexicon(concepts, table.name)


def text_rows(table: Table) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and its stripped cells. Columns go by position, as headings may repeat."""
    numbered = replace(table, columns=[str(i) for i in range(len(table.columns))])
    for line, *cells in zip(table.lines, *map(numbered.column, numbered.columns), strict=True):
        yield line, [cell.strip() for cell in cells]


def _columns(table: Table) -> tuple[int, Sequence[int], Sequence[int]]:
    headings = [_fold(column) for column in table.columns]

    def matching(kind: re.Pattern[str]) -> list[int]:
        return [i for i, heading in enumerate(headings) if heading and kind.fullmatch(heading)]

    synonyms, broader = matching(_SYNONYMS), matching(_BROADER)
    for i, column in enumerate(table.columns):
        if i - 1 in synonyms and (not column.strip() or _UNNAMED.fullmatch(column)):
            synonyms.append(i)  # One heading over several cells.
    term = (matching(_TERM) or [0])[0]
    if not (synonyms or broader) or term in synonyms + broader:
        raise InputError(
            f"{table.name}: a glossary needs a column 'term' and one of 'synonyms' or 'broader'; "
            f"its columns are {table.listing()}."
        )
    used = {term, *synonyms, *broader}
    if others := [repr(column) for i, column in enumerate(table.columns) if i not in used]:
        log.info("%s: did not use the columns %s.", table.name, ", ".join(others))
    return term, sorted(synonyms), broader


def _fold(heading: str) -> str:
    """Reduce "Synonym_2" and "Synonym(s)" to their plain word."""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)", "", heading.casefold())))


def _items(cell: str, *, commas: bool = True) -> list[str]:
    """Commas part a cell only if nothing stronger does, and never inside "1,2-diol"."""
    items = re.split(r"[;|\r\n；、]", cell)
    if commas and len(items) == 1:
        items = re.split(r"(?<!\d),|,(?!\d)|，", cell)
    return [item for item in map(str.strip, items) if item not in _BLANKS]
