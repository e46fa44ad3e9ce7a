"""Documents in, concept map out: files, passages, sentences, groups, a graph, a map."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from os.path import realpath
from typing import Any

import numpy as np

from gistmap.corrections.maps import report_pins, revise
from gistmap.errors import InputError, UsageError
from gistmap.grouper import Grouper, Lexicons
from gistmap.grouping import Distinct
from gistmap.progress import Progress, silent
from gistmap.reading import account, find_files, name_of, read_strings
from gistmap.records import ConceptMap, StrPath, Text
from gistmap.selection import (
    ConceptGraph,
    Corpus,
    Ranker,
    build_graph,
    choose,
    describe,
    refocus,
    synonyms,
    take_census,
)
from gistmap.storage import DEFAULT_PARSER
from gistmap.support.memory import collector_paused
from gistmap.vectors import Source
from gistmap.work import Work

log = logging.getLogger(__name__)

THRESHOLD = 0.93
"""A map suffers more from a false merge than from a missed one."""

SHORTLIST = 800
"""Only about this many of the commonest phrases are worth encoding: the rest barely move a map."""


def summarize(
    paths: StrPath | Iterable[StrPath] | None = None,
    *,
    texts: str | Iterable[str] | None = None,
    text_column: str | None = None,
    strict: bool = False,
    size: int | None = 25,
    alternatives: bool = True,
    focus: str | None = None,
    grouping: str = "lsh-link",
    threshold: float | None = None,
    vectors: Source | None = None,
    thesaurus: Lexicons = (),
    fitting: bool = True,
    corrections: StrPath | None = None,
    ranker: StrPath | None = None,
    parser: StrPath = DEFAULT_PARSER,
    workers: int | None = None,
    scheduler: Any = None,
    cache: bool = True,
    progress: Progress = silent,
) -> ConceptMap:
    """Sum up documents as a connected map of `size` concepts, or as many as the text can join.

    Args:
        paths: Files, and folders to read recursively.
        texts: The documents themselves, instead of `paths`.
        text_column: In tables of documents, the column that holds them.
        strict: Whether a file that cannot be read is an error, and not just skipped.
        size: None gives the whole concept graph, before any selection.
        alternatives: Whether to choose a smaller and a larger map too, for the page.
        focus: A question. The map shows what the documents say about it.
        grouping: How phrases are merged into concepts.
        threshold: The least cosine at which they are.
        vectors, thesaurus, fitting: As for `group`.
        corrections: A table of rules (merge, apart, rename, drop, pin, unlink) for the map to obey.
        ranker: A file from `gistmap train`.
        parser: The name or folder of a spaCy model.
        workers: The most processes to use. By default, one a core.
        scheduler: A Dask scheduler's address, or a Dask client, to do the work instead.
        cache: Whether results are kept, and taken, for another run.
    """
    if size is not None and size < 2:
        raise UsageError(f"A map needs at least 2 concepts, not {size}. Give a larger size.")
    if grouping == "lsh-link" and threshold is None:
        threshold = THRESHOLD
    weights = Ranker.shipped() if ranker is None else Ranker.load(ranker)
    with Work(workers, scheduler, cache, progress) as work:
        grouper = Grouper(
            grouping, threshold, vectors, thesaurus, fitting, corrections, work.open_encoder
        )
        documents = read(work, paths, texts, text_column, strict, skip=corrections)
        corpus = work.parse(documents, parser)
        graph = connect(corpus, grouper, progress)
        if not graph.statements:
            raise InputError(
                f"{documents[0].document.path}: no sentence relates two concepts. "
                "gistmap needs English prose in whole sentences."
            )
        progress("Choosing concepts", 0, 0)
        chosen = select(graph, grouper, weights, size, focus, alternatives)
    settings: dict[str, object]
    settings = {"size": size, "focus": focus, "grouping": grouping, "threshold": threshold}
    settings |= {"encoder": str(grouper.source), "parser": str(parser)}
    if corrected := grouper.corrections:
        settings["corrections"] = [[r.action, r.concept, r.other] for r in corrected.rules]
    return replace(chosen, documents=tuple(t.document for t in documents), settings=settings)


def read(
    work: Work,
    paths: StrPath | Iterable[StrPath] | None,
    texts: str | Iterable[str] | None = None,
    text_column: str | None = None,
    strict: bool = False,
    skip: StrPath | None = None,
) -> list[Text]:
    """Every document, read or not. `skip` is a file that is no document."""
    if (paths is None) == (texts is None):
        raise UsageError("Give either paths or texts.")
    if paths is None:
        return account(read_strings([texts] if isinstance(texts, str) else texts or ()), strict)
    files = find_files([paths] if isinstance(paths, str | PathLike) else paths)
    if skip is not None:
        files = [file for file in files if realpath(file) != realpath(skip)]
        if not files:
            raise InputError(f"{skip}: the only file holds the corrections. Name documents too.")
    parts = work.read(files, text_column)
    work.progress("Finding copies", 0, 0)
    return account(zip(map(name_of, files), parts, strict=True), strict)


def parse(paths: StrPath | Iterable[StrPath], parser: StrPath = DEFAULT_PARSER) -> Corpus:
    """The sentences of some files, for those who study a collection and do not just map it."""
    with Work() as work:
        return work.parse(read(work, paths), parser)


@collector_paused()
def connect(corpus: Corpus, grouper: Grouper, progress: Progress = silent) -> ConceptGraph:
    """Group the mentions into concepts, and join those by what the sentences state."""
    progress("Counting phrases", 0, 0)
    census = take_census(corpus)
    distinct = Distinct.given([p.key for p in census.phrases], [p.label for p in census.phrases])
    grouper.check_size(distinct)
    # The paper's methods are there to be compared, and so see every phrase.
    rows = census.commonest(SHORTLIST if grouper.method in ("lsh-link", "lemma") else None)
    encoded = grouper.encode([census.phrases[row].label for row in rows], progress)
    vectors = np.zeros((len(census.phrases), encoded.shape[1]), np.float32)
    vectors[rows] = encoded
    progress("Joining concepts", 0, 0)
    groups, _ = grouper.merge(
        distinct, vectors, synonyms(census), definitions=census.aliases, modifiers_apart=True
    )
    return build_graph(census, groups, vectors)


@collector_paused()
def select(
    graph: ConceptGraph,
    grouper: Grouper,
    ranker: Ranker,
    size: int | None,
    focus: str | None,
    alternatives: bool,
) -> ConceptMap:
    """Score the concepts, and choose the map."""
    scores = ranker.score(describe(graph))
    if focus:
        scores = refocus(graph, scores, focus, grouper.encode([focus])[0])
    if grouper.corrections:  # After scoring, so that a new label does not change a concept's rank.
        graph = revise(graph, grouper.corrections)
    chosen = choose(graph, scores, size)
    if grouper.corrections:
        report_pins(graph, grouper.corrections, chosen, size)
    if size and len(chosen.concepts) < size:
        log.warning("The text connects only %d concepts, not %d.", len(chosen.concepts), size)
    if not (size and alternatives):
        return chosen
    others = (choose(graph, scores, n) for n in (max(size // 2, 2), size * 8 // 5))
    distinct = (other for other in others if len(other.concepts) != len(chosen.concepts))
    return replace(chosen, alternatives=tuple(distinct))
