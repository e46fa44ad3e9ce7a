"""Scores the maps of several systems against the reference maps, by every measure at hand."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from gistmap.errors import ModelError
from gistmap.evaluation.layouts import find_references, find_systems
from gistmap.evaluation.meteor import meteor_match
from gistmap.evaluation.overlap import Score, Triples, concept_match, rouge2, strict_match
from gistmap.evaluation.significance import permutation_test
from gistmap.formats import load_map

log = logging.getLogger(__name__)

Maps = Mapping[str, Triples]
"""A map for each topic."""


@dataclass(frozen=True, slots=True)
class Result:
    """One system's score on each topic, by one measure."""

    topics: Mapping[str, Score]

    @property
    def mean(self) -> Score:
        """Every topic counts the same. F1 is the mean of the F1s."""
        return Score(*map(fmean, zip(*self.topics.values(), strict=True)))

    def on(self, topics: Iterable[str]) -> "Result":
        return Result({topic: self.topics[topic] for topic in topics})

    def p_value(self, other: "Result") -> float:
        """Of the difference in F1, by a paired permutation test."""
        ours, theirs = ([side.topics[t].f1 for t in self.topics] for side in (self, other))
        return permutation_test(ours, theirs)


Results = dict[str, dict[str, Result]]
"""By measure, then by system."""


def evaluate(gold: Path, folders: Iterable[Path]) -> Results:
    """Score the systems in `folders`. A map that is missing or empty scores zero."""
    paths = find_references(gold)
    references = {topic: load_map(path).propositions for topic, path in paths.items()}
    systems = {}
    for folder in folders:
        for name, files in find_systems(folder, paths).items():
            maps = {t: load_map(file).propositions for t, file in files.items() if not _blank(file)}
            if missing := [topic for topic in references if topic not in maps]:
                log.warning("%s: no map for %s, so scored zero there.", name, ", ".join(missing))
            systems[name] = maps
    return score_systems(references, systems)


def score_systems(references: Maps, systems: Mapping[str, Maps]) -> Results:
    """METEOR is left out, with a warning, if it cannot run."""
    pairs = [
        (maps.get(topic, ()), reference)
        for maps in systems.values()
        for topic, reference in references.items()
    ]

    def by_system(scores: Iterable[Score]) -> dict[str, Result]:
        stream = iter(scores)
        return {name: Result({topic: next(stream) for topic in references}) for name in systems}

    results = {"strict": by_system(strict_match(*pair) for pair in pairs)}
    try:
        results["METEOR"] = by_system(meteor_match(pairs))
    except ModelError as error:
        log.warning("Left out METEOR. %s", error)
    results["ROUGE-2"] = by_system(rouge2(*pair) for pair in pairs)
    results["concepts"] = by_system(concept_match(*pair) for pair in pairs)
    return results


def _blank(path: Path) -> bool:
    try:
        return not path.read_bytes().strip()
    except OSError:
        return False  # `load_map` says what is wrong.
