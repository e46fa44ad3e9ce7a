"""Reads the rules of a corrections table, or of a VOSviewer thesaurus."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gistmap.english.lemmas import lemma_key
from gistmap.errors import InputError
from gistmap.records import StrPath
from gistmap.tables import Table, read_table

_OURS = ("action", "concept", "other")
_VOSVIEWER = ("label", "replace by")
_ACTIONS = ("merge", "apart", "rename", "drop", "pin", "unlink")
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


class Rule(NamedTuple):
    action: str
    concept: str
    other: str
    line: int

    @property
    def keys(self) -> tuple[str, str]:
        return lemma_key(self.concept), lemma_key(self.other)


def read_rules(path: StrPath) -> list[Rule]:
    table = read_table(path, likely=(*_OURS, *_VOSVIEWER))
    columns = {column.strip().casefold() for column in table.columns}
    if columns >= {"action", "concept"}:
        others = _cells(table, "other") if "other" in columns else [""] * len(table)
        rows = zip(_cells(table, "action"), _cells(table, "concept"), others, strict=True)
    elif columns.issuperset(_VOSVIEWER):
        labels, others = (_cells(table, name) for name in _VOSVIEWER)
        rows = zip(map(_vosviewer_action, labels, others), labels, others, strict=True)
    else:
        raise InputError(
            f"{table.name}: not a table of corrections. Begin it with the header "
            "action,concept,other (or VOSviewer's label and replace by)."
        )
    return list(_checked(table, rows))


def _vosviewer_action(label: str, replacement: str) -> str:
    return "merge" if replacement else "drop" if label else ""


def _cells(table: Table, column: str) -> list[str]:
    return [_FORMULA_GUARD.sub("", " ".join(cell.split())) for cell in table.column(column)]


def _checked(table: Table, rows: Iterator[tuple[str, str, str]]) -> Iterator[Rule]:
    for line, (action, concept, other) in zip(table.lines, rows, strict=True):
        if action or concept or other:  # Or the row holds only a note.
            action = re.sub(r"^keep[ _-]?", "", action.casefold())
            rule = Rule(action, concept, other, line)
            if fault := _fault(rule):
                raise InputError(f"{table.name}, line {line}: {fault}.")
            yield rule


def _fault(rule: Rule) -> str | None:
    action, concept, other, _ = rule
    if action not in _ACTIONS:
        return f"unknown action {action!r}. Choose from {', '.join(_ACTIONS)}"
    if not concept:
        return f"no concept to {action.replace('apart', 'keep apart')}. Name one"
    if action in ("drop", "pin"):
        fix = f"Give {other!r} a row of its own" + ", or unlink the two" * (action == "drop")
        return f"{action} takes one concept. {fix}" if other else None
    if not other:
        return f"{action} needs a second phrase. Put it in the column 'other'"
    if action == "apart" and lemma_key(concept) == lemma_key(other):
        return (
            f"{concept!r} and {other!r} are spellings of one phrase, "
            "which cannot be kept apart. Remove the rule"
        )
    return None
