"""Documents in, concept map out: files, passages, sentences, groups, a graph, a map."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from os.path import realpath
from pathlib import Path

from gistmap.corrections.maps import report_pins, revise
from gistmap.errors import InputError, UsageError
from gistmap.extraction import Extractor
from gistmap.grouper import Grouper, Lexicons
from gistmap.grouping import Distinct
from gistmap.progress import Progress, silent
from gistmap.reading import (
    Part,
    Unreadable,
    account,
    find_files,
    load,
    name_of,
    read_parts,
    read_strings,
)
from gistmap.records import ConceptMap, Sentence, StrPath, Text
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
from gistmap.storage import DEFAULT_PARSER, find_parser
from gistmap.vectors import Source

log = logging.getLogger(__name__)

THRESHOLD = 0.93
"""A map suffers more from a false merge than from a missed one."""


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
        corrections: A table of rules (merge, apart, rename, drop, pin) that the map must obey.
        ranker: A file from `gistmap train`.
        parser: The name or folder of a spaCy model.
    """
    if size is not None and size < 2:
        raise UsageError(f"A map needs at least 2 concepts, not {size}. Give a larger size.")
    if grouping == "lsh-link" and threshold is None:
        threshold = THRESHOLD
    grouper = Grouper(grouping, threshold, vectors, thesaurus, fitting, corrections)
    corrected = grouper.corrections
    weights = Ranker.shipped() if ranker is None else Ranker.load(ranker)
    documents = read(paths, texts, text_column, strict, skip=corrections)
    graph = connect(parse(documents, parser, progress), grouper, progress)
    if not graph.statements:
        raise InputError(
            f"{documents[0].document.path}: no sentence relates two concepts. "
            "gistmap needs English prose in whole sentences."
        )
    scores = weights.score(describe(graph))
    if focus:
        scores = refocus(graph, scores, focus, grouper.encode(Distinct.of([focus]))[0])
    if corrected:  # After scoring, so that a new label does not change a concept's rank.
        graph = revise(graph, corrected)
    chosen = choose(graph, scores, size)
    if corrected:
        report_pins(graph, corrected, chosen, size)
    if size and len(chosen.concepts) < size:
        log.warning("The text connects only %d concepts, not %d.", len(chosen.concepts), size)
    if size and alternatives:
        others = (choose(graph, scores, n) for n in (max(size // 2, 2), size * 8 // 5))
        distinct = (other for other in others if len(other.concepts) != len(chosen.concepts))
        chosen = replace(chosen, alternatives=tuple(distinct))
    settings: dict[str, object]
    settings = {"size": size, "focus": focus, "grouping": grouping, "threshold": threshold}
    settings |= {"encoder": str(grouper.source), "parser": str(parser)}
    if corrected:
        settings["corrections"] = [[r.action, r.concept, r.other] for r in corrected.rules]
    return replace(chosen, documents=tuple(t.document for t in documents), settings=settings)


def read(
    paths: StrPath | Iterable[StrPath] | None,
    texts: str | Iterable[str] | None = None,
    text_column: str | None = None,
    strict: bool = False,
    skip: StrPath | None = None,
) -> list[Text]:
    if (paths is None) == (texts is None):
        raise UsageError("Give either paths or texts.")
    if paths is None:
        return account(read_strings([texts] if isinstance(texts, str) else texts or ()), strict)
    files = find_files([paths] if isinstance(paths, str | PathLike) else paths)
    if skip is not None:
        files = [file for file in files if realpath(file) != realpath(skip)]
        if not files:
            raise InputError(f"{skip}: the only file holds the corrections. Name documents too.")
    return account(((name_of(file), _parts(file, text_column)) for file in files), strict)


def _parts(file: Path, text_column: str | None) -> list[Part]:
    try:
        return read_parts(file.name, load(file), text_column)
    except Unreadable as error:
        return [Part(reason=str(error))]


def parse(
    texts: Sequence[Text], parser: StrPath = DEFAULT_PARSER, progress: Progress = silent
) -> dict[int, list[Sentence]]:
    extractor = Extractor(find_parser(parser))
    corpus: dict[int, list[Sentence]] = {text.document.id: [] for text in texts if text.passages}
    done, total = 0, sum(text.document.words for text in texts)
    for text in texts:
        for sentence in extractor.extract(text.passages):
            corpus[text.document.id].append(sentence)
            done += sentence.text.count(" ") + 1
            progress("Parsing", min(done, total), total)
    return corpus


def connect(corpus: Corpus, grouper: Grouper, progress: Progress = silent) -> ConceptGraph:
    census = take_census(corpus)
    distinct = Distinct.of([phrase.label for phrase in census.phrases])
    vectors = grouper.encode(distinct, progress)
    groups, _ = grouper.merge(
        distinct, vectors, synonyms(census), definitions=census.aliases, modifiers_apart=True
    )
    return build_graph(census, groups[distinct.of_row], vectors[distinct.of_row])
