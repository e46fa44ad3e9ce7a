"""Lays the rules over a list of phrases: constraints before grouping, and verdicts after it."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from gistmap.corrections._rules import Rule, read_rules
from gistmap.corrections._subjects import JOINING, Subject, subjects_of
from gistmap.grouping import Distinct, Grouping, Joins, Marks, named_alike
from gistmap.records import StrPath

log = logging.getLogger(__name__)

_MOST_WARNINGS = 10
# The guards number their axes from 0 upwards, so these go downwards.
_DROP_OR_PIN, _NEW_LABEL, _FIRST_APART = -1, -2, -3


class Verdicts(NamedTuple):
    """What the rules say of groups, by their numbers."""

    labels: dict[int, str]
    dropped: frozenset[int]
    pinned: dict[int, Rule]
    unlinked: frozenset[tuple[int, int]]


class Corrections:
    """The rules of one file, known not to contradict each other."""

    def __init__(self, path: StrPath) -> None:
        self.file = str(path)
        self.rules = read_rules(path)
        self._subjects = subjects_of(self.rules, self.file)

    def constraints(self, distinct: Distinct) -> tuple[Joins, Marks]:
        """The entries that must join, and those that must not. Reports rules that match none."""
        entries = defaultdict(list)
        for entry, subject in self._find(distinct.keys):
            entries[subject].append(entry)
        present = {distinct.keys[entry] for found in entries.values() for entry in found}
        self._report_unmatched(present, distinct.spellings)
        marks = Marks.of(
            (entry, axis, side)
            for subject, axis, side in self._sides()
            for entry in entries.get(subject, ())
        )
        return named_alike(distinct, self._subjects, "correction"), marks

    def verdicts(self, keys: Sequence[str], groups: NDArray[np.int64]) -> Verdicts:
        """A rule about any key holds for its whole group, `groups[k]` being that of `keys[k]`."""
        found = [(int(groups[at]), subject) for at, subject in self._find(keys)]
        namings = [(group, subject.naming) for group, subject in found if subject.naming]
        # The last one stands: a rename before a merge, then the later line.
        namings.sort(key=lambda item: (item[1].action == "rename", item[1].line))
        group_of = {subject: group for group, subject in found}
        unlinks = (rule.keys for rule in self.rules if rule.action == "unlink")
        ends = ([group_of.get(self._subjects[key], -1) for key in keys] for keys in unlinks)
        return Verdicts(
            {group: rule.other for group, rule in namings},
            frozenset(group for group, subject in found if subject.drop),
            {group: subject.pin for group, subject in found if subject.pin},
            frozenset((min(pair), max(pair)) for pair in ends),
        )

    def relabel(self, grouping: Grouping, distinct: Distinct) -> Grouping:
        """Groups under the names that the rules give them. A dropped one has no name."""
        groups = np.empty(len(distinct.keys), np.int64)
        groups[distinct.of_row] = grouping.groups
        verdicts = self.verdicts(distinct.keys, groups)
        for action in ("pin", "unlink"):
            if lines := ", ".join(str(rule.line) for rule in self.rules if rule.action == action):
                log.info(
                    "%s: %s applies only to maps; passed over line %s.", self.file, action, lines
                )
        changed = verdicts.labels | dict.fromkeys(verdicts.dropped, "")
        labels = [changed.get(group, label) for group, label in enumerate(grouping.labels)]
        return replace(grouping, labels=labels)

    def _find(self, keys: Sequence[str]) -> list[tuple[int, Subject]]:
        return [(at, self._subjects[key]) for at, key in enumerate(keys) if key in self._subjects]

    def _sides(self) -> Iterator[tuple[Subject, int, int]]:
        """Beside `apart`, no automatic join may set one rule against another."""
        for at, rule in enumerate(self.rules):
            if rule.action == "apart":
                for side, key in enumerate(rule.keys):
                    yield self._subjects[key], _FIRST_APART - at, side
        for subject in dict.fromkeys(self._subjects.values()):
            if subject.drop or subject.pin:
                yield subject, _DROP_OR_PIN, bool(subject.pin)
            if subject.naming and subject.naming.action == "rename":
                yield subject, _NEW_LABEL, subject.naming.line

    def _report_unmatched(self, present: Collection[str], spellings: Sequence[str]) -> None:
        unmatched = list(self._unmatched(present))
        for line, phrase in unmatched[:_MOST_WARNINGS]:
            near = extractOne(phrase, spellings, scorer=ratio, processor=str.lower, score_cutoff=85)
            hint = f" Did you mean {near[0]!r}?" if near else ""
            log.warning("%s, line %d: nothing matches %r.%s", self.file, line, phrase, hint)
        if rest := [str(line) for line, _ in unmatched[_MOST_WARNINGS:]]:
            log.warning("%s: nothing matches line %s either.", self.file, ", ".join(rest))

    def _unmatched(self, present: Collection[str]) -> Iterator[tuple[int, str]]:
        found = {self._subjects[key] for key in present}
        links = Counter(key for r in self.rules if r.action in JOINING for key in set(r.keys))
        for rule in self.rules:
            key, other = rule.keys
            # An absent phrase still counts if another rule has made it a name of something.
            idle = rule.action in JOINING and key not in present and links[key] == 1
            if idle or self._subjects[key] not in found:
                yield rule.line, rule.concept
            elif rule.action in ("apart", "unlink") and self._subjects[other] not in found:
                yield rule.line, rule.other
