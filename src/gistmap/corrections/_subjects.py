"""Works out what the rules say of each concept, and refuses rules that contradict each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gistmap.corrections._rules import Rule
from gistmap.errors import InputError

JOINING = ("merge", "rename")
"""A new label is one more name of its concept, which is how later rules can use it."""

Conflict = tuple[str, list[Rule], tuple[str, str]]
"""What is wrong, the rules at fault, and two keys whose chain of merges shares the blame."""


@dataclass(slots=True, eq=False)
class Subject:
    """The lemma keys that the rules make one concept, and the rules that settle its fate."""

    keys: list[str]
    naming: Rule | None = None
    drop: Rule | None = None
    pin: Rule | None = None


def subjects_of(rules: Sequence[Rule], file: str) -> dict[str, Subject]:
    """The subject of every key that a rule names."""
    subjects = {key: Subject([key]) for rule in rules for key in rule.keys if key}
    conflicts = [*_join(rules, subjects), *_settle(rules, subjects)]
    if conflicts:
        found = "; ".join(f"lines {_lines(rules, c)} {c[0]}" for c in conflicts)
        raise InputError(f"{file}: {found}. Remove or change one rule of each contradiction.")
    return subjects


def _join(rules: Sequence[Rule], subjects: dict[str, Subject]) -> Iterator[Conflict]:
    for rule in rules:
        if rule.action not in JOINING:
            continue
        source, target = (subjects[key] for key in rule.keys)
        naming, earlier = rule, source.naming
        if rule.action == "merge":
            naming = target.naming or rule
        elif earlier and _renames_again(earlier, rule):
            fault = f"rename one concept to both {earlier.other!r} and {rule.other!r}"
            yield fault, [earlier, rule], (earlier.keys[0], rule.keys[0])
        if source is not target:
            source, target = sorted((source, target), key=lambda subject: len(subject.keys))
            target.keys += source.keys
            subjects.update(dict.fromkeys(source.keys, target))
        target.naming = naming


def _renames_again(earlier: Rule, rule: Rule) -> bool:
    """Renaming the new label is a change of mind, and no contradiction."""
    chained = rule.concept == earlier.other or earlier.keys[0] != earlier.keys[1] == rule.keys[0]
    return earlier.action == "rename" and earlier.other != rule.other and not chained


def _settle(rules: Sequence[Rule], subjects: dict[str, Subject]) -> Iterator[Conflict]:
    for rule in rules:
        key, other = rule.keys
        subject = subjects[key]
        if rule.action == "apart" and subject is subjects[other]:
            yield f"both join and keep apart {rule.concept!r} and {rule.other!r}", [rule], rule.keys
        elif rule.action == "drop":
            subject.drop = rule
        elif rule.action == "pin":
            subject.pin = rule
    for subject in dict.fromkeys(subjects.values()):
        if (drop := subject.drop) and (pin := subject.pin):
            yield f"both drop and pin {pin.concept!r}", [drop, pin], (drop.keys[0], pin.keys[0])


def _lines(rules: Sequence[Rule], conflict: Conflict) -> str:
    import networkx as nx

    _, at_fault, ends = conflict
    joins = nx.Graph()
    joins.add_nodes_from(ends)
    joins.add_edges_from((*r.keys, {"line": r.line}) for r in rules if r.action in JOINING)
    chain = {joins.edges[step]["line"] for step in pairwise(nx.shortest_path(joins, *ends))}
    *first, last = sorted(chain | {rule.line for rule in at_fault})
    return f"{', '.join(map(str, first))} and {last}"
