"""Documents and their reference maps in, a ranker out."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from gistmap import pipeline
from gistmap.errors import InputError
from gistmap.evaluation.layouts import find_documents, find_references
from gistmap.formats import load_map
from gistmap.grouper import Grouper
from gistmap.progress import Progress, silent
from gistmap.records import ConceptMap, StrPath
from gistmap.selection import Ranker
from gistmap.selection.training import DEFAULT_C, Topic, cross_validate, fit_ranker
from gistmap.storage import DEFAULT_PARSER
from gistmap.support.extras import missing_extra

log = logging.getLogger(__name__)

FEWEST_TO_TUNE = 3


@dataclass(frozen=True, slots=True)
class Example:
    """A topic's documents and its reference map, which was read from `path`."""

    documents: Sequence[Path]
    reference: ConceptMap
    path: Path


@dataclass(frozen=True, slots=True)
class Training:
    """A ranker, fitted to `topics` topics at cost `c`.

    `trials` holds the mean average precision of each cost tried, if there were topics enough.
    """

    ranker: Ranker
    topics: int
    c: float
    trials: Mapping[float, float]


def find_examples(docs: Path, gold: Path) -> dict[str, Example]:
    """An example for each reference map, by topic. The two folders may be one."""
    return {
        topic: Example(find_documents(docs, topic), load_map(path), path)
        for topic, path in find_references(gold).items()
    }


def train(
    examples: Mapping[str, Example], parser: StrPath = DEFAULT_PARSER, progress: Progress = silent
) -> Training:
    """Fit a ranker, choosing its regularisation by leaving one topic out."""
    if find_spec("sklearn") is None:
        raise missing_extra("train", "Training")
    grouper = Grouper(threshold=pipeline.THRESHOLD)
    topics = []
    for done, example in enumerate(examples.values()):
        progress("Reading topics", done, len(examples))
        if topic := _study(example, grouper, parser):
            topics.append(topic)
    if not topics:
        raise InputError(
            f"{next(iter(examples.values())).path}: nothing to learn from this map or any other. "
            "Label concepts in the documents' own words."
        )
    trials = cross_validate(topics, progress) if len(topics) >= FEWEST_TO_TUNE else {}
    # Of equals the first wins, which is the most regularised.
    c = max(trials, key=trials.__getitem__, default=DEFAULT_C)
    return Training(fit_ranker(topics, c), len(topics), c, trials)


def _study(example: Example, grouper: Grouper, parser: StrPath) -> Topic | None:
    graph = pipeline.connect(pipeline.parse(example.documents, parser), grouper)
    if not graph.statements:
        log.warning("Left out %s: no sentence of its documents relates two concepts.", example.path)
        return None
    topic = Topic.of(graph, example.reference)
    if topic.missed:
        log.info(
            "%s: the text does not yield %d of %d concepts, such as %r.",
            example.path,
            len(topic.missed),
            len(example.reference.concepts),
            topic.missed[0],
        )
    if not topic.has_pairs:
        log.warning("Left out %s: it has none of the text's main concepts, or all.", example.path)
        return None
    return topic
