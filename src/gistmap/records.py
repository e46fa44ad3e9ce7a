"""The frozen values that pass between stages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Literal

StrPath = str | PathLike[str]
Span = tuple[int, int]
"""Start and end in a sentence, in code points, as in a slice."""

Status = Literal["fact", "reported", "conditional", "question", "unresolved"]


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, list item or heading, on one line."""

    text: str
    page: int | None = None
    heading: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """The account of one input: what it was and what became of it."""

    id: int
    path: str
    part: str | None = None
    title: str = ""
    words: int = 0
    status: Literal["read", "duplicate", "skipped"] = "read"
    reason: str | None = None

    @property
    def name(self) -> str:
        return self.path if self.part is None else f"{self.path}#{self.part}"


@dataclass(frozen=True, slots=True)
class Text:
    """A document with its passages, of which it has none unless it was read."""

    document: Document
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True, slots=True)
class Mention:
    """A noun phrase that may name a concept, without its determiners."""

    label: str
    span: Span
    plural: bool = False
    proper: bool = False
    determiner: str = ""
    subject: bool = False
    defined: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """One way for a map to show a clause: two mentions and a label that reads between them.

    `span` locates the label. `present` says that its verb agrees with the source in number, and
    `carried` that the source was named in the sentence before. `cues` are the facts about the
    wording from which `confidence` was estimated.
    """

    source: Mention
    label: str
    target: Mention
    span: Span
    present: bool = False
    carried: bool = False
    cues: tuple[str, ...] = ()
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Proposition:
    """One clause with its whole arguments, and its links, the most confident first."""

    subject: str
    relation: str
    object: str
    status: Status
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and all that was extracted from it.

    `aliases` holds the pairs of labels that it declares to be one thing, such as an acronym and
    its expansion.
    """

    text: str
    page: int | None = None
    heading: bool = False
    mentions: tuple[Mention, ...] = ()
    propositions: tuple[Proposition, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence behind a relation. `spans` locates the source, the label and the target in it."""

    document: int
    page: int | None
    sentence: str
    spans: tuple[Span, Span, Span]


@dataclass(frozen=True, slots=True)
class Remark:
    """A proposition that the text makes and the map does not draw."""

    source: str
    label: str
    target: str
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Concept:
    """A node of a map. `score` is its importance, from 0 to 1.

    `documents` mention it, the most often first. `more` is the best that did not fit on the map.
    """

    id: int
    label: str
    aliases: tuple[str, ...] = ()
    score: float = 0.0
    documents: tuple[int, ...] = ()
    more: tuple[Remark, ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """An edge between two concept ids. An `implied` one follows from their wording alone.

    `evidence` holds the best sentences, `documents` all that say it, `contrary` what denies it.
    """

    source: int
    target: int
    label: str
    implied: bool = False
    evidence: tuple[Evidence, ...] = ()
    documents: tuple[int, ...] = ()
    contrary: tuple[Remark, ...] = ()


@dataclass(frozen=True, slots=True)
class ConceptMap:
    """Concepts, most important first, and the relations that join them.

    `alternatives` are a smaller and a larger map of the same documents, which they do not repeat.
    """

    concepts: tuple[Concept, ...]
    relations: tuple[Relation, ...]
    documents: tuple[Document, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    alternatives: "tuple[ConceptMap, ...]" = ()

    @property
    def propositions(self) -> list[tuple[str, str, str]]:
        """Each relation in words: (source, label, target)."""
        labels = {concept.id: concept.label for concept in self.concepts}
        return [(labels[r.source], r.label, labels[r.target]) for r in self.relations]

    def save(self, path: StrPath) -> None:
        """Write the map, atomically, in the format that the path's ending names."""
        from gistmap.formats import write_map

        write_map(self, path)

    def to_networkx(self) -> Any:
        """A `networkx.MultiDiGraph` whose nodes are concept ids. Fields become attributes."""
        from gistmap.formats import to_networkx

        return to_networkx(self)

    def _repr_svg_(self) -> str:
        from gistmap.formats import draw_svg

        return draw_svg(self)
