"""Documents in, every clause out, whether or not a map would use it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from gistmap import pipeline
from gistmap.english.lemmas import lemma_key
from gistmap.progress import Progress, silent
from gistmap.records import Document, Link, Mention, Proposition, Sentence, Status, StrPath
from gistmap.storage import DEFAULT_PARSER
from gistmap.work import Work


@dataclass(frozen=True, slots=True)
class Extraction:
    """A clause with its whole arguments, and the best short form that a map could show.

    `label` reads from `subject_concept` to `object_concept`, or the other way if `inverse`:
    "lysosomes / is / organelles" is shown as "organelles / include / lysosomes". A clause with
    no short form has None for all three, and a `confidence` of 0.
    """

    document: str
    page: int | None
    sentence: str
    subject: str
    relation: str
    object: str
    status: Status
    subject_concept: str | None = None
    object_concept: str | None = None
    label: str | None = None
    inverse: bool = False
    confidence: float = 0.0


def extract(
    paths: StrPath | Iterable[StrPath] | None = None,
    *,
    texts: str | Iterable[str] | None = None,
    text_column: str | None = None,
    strict: bool = False,
    parser: StrPath = DEFAULT_PARSER,
    workers: int | None = None,
    scheduler: Any = None,
    cache: bool = True,
    progress: Progress = silent,
) -> list[Extraction]:
    """Every clause of the documents, in order, whatever its status.

    Args:
        paths: Files, and folders to read recursively.
        texts: The documents themselves, instead of `paths`.
        text_column: In tables of documents, the column that holds them.
        strict: Whether a file that cannot be read is an error, and not just skipped.
        parser: The name or folder of a spaCy model.
        workers, scheduler, cache: As for `summarize`.
    """
    with Work(workers, scheduler, cache, progress) as work:
        found = pipeline.read(work, paths, texts, text_column, strict)
        corpus = work.parse(found, parser)
    return [
        flatten(text.document, sentence, proposition)
        for text in found
        for sentence in corpus.get(text.document.id, ())
        for proposition in sentence.propositions
    ]


def flatten(document: Document, sentence: Sentence, clause: Proposition) -> Extraction:
    parts = clause.subject, clause.relation, clause.object
    whole = Extraction(document.name, sentence.page, sentence.text, *parts, status=clause.status)
    if not clause.links:
        return whole
    link = clause.links[0]
    inverse = _runs_backwards(link, clause)
    first, second = (link.target, link.source) if inverse else (link.source, link.target)
    return replace(
        whole,
        subject_concept=first.label,
        object_concept=second.label,
        label=link.label,
        inverse=inverse,
        confidence=link.confidence,
    )


def _runs_backwards(link: Link, clause: Proposition) -> bool:
    forwards = _share(link.source, clause.subject) + _share(link.target, clause.object)
    backwards = _share(link.source, clause.object) + _share(link.target, clause.subject)
    return backwards > forwards


def _share(mention: Mention, argument: str) -> float:
    """How much of the mention stands in the argument: none, if a pronoun stands for it."""
    words = set(lemma_key(mention.label).split())
    return len(words.intersection(lemma_key(argument).split())) / len(words)
