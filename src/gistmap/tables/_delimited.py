"""Text with a row a line: a list, or cells between separators."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gistmap.errors import InputError
from gistmap.support.decoding import lines_of
from gistmap.tables._grid import SAMPLE, Header, Record, is_filled, tabulate
from gistmap.tables._table import Table

LIST_COLUMN = "phrase"

_SEPARATORS = "\t,;|"
_ENDINGS = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".psv": "|"}
_DECLARATION = re.compile(r'"?sep=([^\r\n"])"?[\t,;| ]*(?=[\r\n])', re.IGNORECASE)
_TSV_CELL = r'(?:"(?:[^"]++|"")*+"|[^"\t\r\n]*+)'
_QUOTED_TSV = re.compile(rf"(?:{_TSV_CELL}[\t\r\n])*+{_TSV_CELL}")

log = logging.getLogger(__name__)


def parse_delimited(text: str, name: str, ending: str, header: Header) -> Table:
    csv.field_size_limit(2**31 - 1)  # A cell may hold a book. There is no limit for one reader.
    if declared := _DECLARATION.match(text):
        return _parse_columns(text[declared.end() :], name, declared[1], header)

    expected = _ENDINGS.get(ending)
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}
    fits = {separator: _fit(sample, header) for separator, sample in samples.items()}
    best = max(_SEPARATORS, key=lambda separator: (fits[separator], separator == expected))
    named, share, _ = fits[best]
    # Phrases hold commas too, so regular commas alone do not make a table.
    if named or (share > 0.5 and (expected or best == "\t" or header.required)):
        return _parse_columns(text, name, best, header)
    if expected:
        return _parse_column(text, name, expected, header)
    if share == 1 and len(samples[best]) > 1:
        log.info("%s: read as a list, despite its %r; if it is a table, name a column.", name, best)
    return _parse_list(text, name, header)


def is_quoted_tsv(text: str) -> bool:
    """Whether there are quotes, and every one of them is where a writer of CSV would put it."""
    return '"' in text and _QUOTED_TSV.fullmatch(text) is not None


def _sample(text: str, separator: str) -> list[Record]:
    sample: list[Record] = []
    # Quotes that are wrong for this separator end the sample; a wrong guess often meets some.
    with suppress(InputError):
        records = _records(text, "", separator, plain=_has_plain_quotes(text, separator))
        sample.extend(islice(filter(is_filled, records), SAMPLE))
    return sample


def _fit(sample: list[Record], header: Header) -> tuple[bool, float, int]:
    """Evidence for a separator: a header we know, the share of rows that agree, their width."""
    if not sample:
        return False, 0, 0
    start = header.locate(sample) if header.present else 0
    first = sample[start][1]
    if len(first) < 2:
        return False, 0, 0
    widths = Counter(len(row) for _, row in sample)
    agreeing = max(count for width, count in widths.items() if width > 1)
    titles = sum(len(row) == 1 for _, row in sample[:start])
    split = len(sample) - widths[1]
    # A likely name beside a comma may be one phrase of a list, unless most rows split too.
    named = header.matches(first) and bool(header.required or 2 * split > len(sample) - titles)
    return named, agreeing / len(sample), len(first)


def _parse_columns(text: str, name: str, separator: str, header: Header) -> Table:
    plain = _has_plain_quotes(text, separator)
    sample = _sample(text, separator)
    # Whoever types "name, city" as a header does not mean the spaces below it either.
    names = sample[header.locate(sample)][1][1:] if sample and header.present else ()
    padded = bool(names) and all(cell.startswith(" ") for cell in names)
    records = _records(text, name, separator, plain=plain, padded=padded)
    table = tabulate(name, "tsv" if separator == "\t" else "csv", records, header)
    return replace(table, separator=separator, plain_quotes=plain)


def _parse_column(text: str, name: str, separator: str, header: Header) -> Table:
    """A table of one column, in which a separator can only be part of the cell."""
    plain = _has_plain_quotes(text, separator)
    records = _records(text, name, separator, plain=plain)
    whole = ((line, (separator.join(row),)) for line, row in filter(is_filled, records))
    table = tabulate(name, "tsv" if separator == "\t" else "csv", whole, header)
    return replace(table, separator=separator, plain_quotes=plain)


def _parse_list(text: str, name: str, header: Header) -> Table:
    records = enumerate(((line.rstrip("\r\n"),) for line in lines_of(text)), 1)
    first = (text.lstrip()[:200].splitlines()[0],)
    headed = header.present and header.matches(first)
    if headed and not header.required:
        log.info("%s: kept %r as a row; if it is a header, name it as the column.", name, *first)
        headed = False
    table = tabulate(name, "list", records, replace(header, present=headed))
    return replace(table, columns=table.columns if headed else [LIST_COLUMN], plain_quotes=True)


def _has_plain_quotes(text: str, separator: str) -> bool:
    return separator == "\t" and not is_quoted_tsv(text)


def _records(
    text: str, name: str, separator: str, *, plain: bool, padded: bool = False
) -> Iterator[Record]:
    reader = csv.reader(
        lines_of(text),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
        skipinitialspace=padded and separator != " ",
        strict=True,  # Or a stray quote swallows the rows after it.
    )
    line = 1
    try:
        for cells in reader:
            yield line, tuple(cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}: the row on line {line} has a stray quote; "
            'put the cell in quotes and double those inside it ("a ""b"" c").'
        ) from error
