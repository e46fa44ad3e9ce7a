"""Tongyici Cilin: `Aa01A01= 人 士 人物`. Words whose codes start alike form a class."""

import re
from collections import defaultdict
from collections.abc import Sequence

from gistmap.errors import UsageError
from gistmap.lexicons._building import LayerBuilder, numbered_lines, report_skipped
from gistmap.lexicons._layers import Layer, Lexicon

ENTRY = re.compile(r"([A-Z][a-z]\d\d[A-Z]\d\d)([=#@])(.*)")

_LEVELS = {"7": 7, "7#": 7, "5": 5, "4": 4, "2": 2, "1": 1}  # Finest first.
_DEFAULT = ("7", "5")


def read_cilin(text: str, name: str, levels: Sequence[str]) -> Lexicon:
    if unknown := [level for level in levels if level not in _LEVELS]:
        raise UsageError(
            f"{name}: Cilin has no code length {unknown[0]!r}; choose from {', '.join(_LEVELS)}."
        )
    entries, skipped = [], []
    for number, line in numbered_lines(text):
        if entry := ENTRY.match(line):
            entries.append((entry[1], entry[2], entry[3].split()))
        else:
            skipped.append(number)
    report_skipped(name, skipped, "without a code such as Aa01A01=")
    chosen = [level for level in _LEVELS if level in (levels or _DEFAULT)]
    return Lexicon(name, [_layer(entries, level, name) for level in chosen])


def _layer(entries: list[tuple[str, str, list[str]]], level: str, name: str) -> Layer:
    # Only `=` asserts sameness: `#` lists things of one kind, and `@` a word that stands alone.
    synonyms = level == "7"
    classes = defaultdict(list)
    for code, mark, words in entries:
        if mark == "=" or not synonyms:
            classes[code[: _LEVELS[level]]].extend(words)
    layer = LayerBuilder()
    for words in classes.values():
        layer.add_class(words)
    return layer.build(f"{name}:{level}", synonyms=synonyms)
