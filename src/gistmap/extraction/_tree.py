"""A dependency tree in plain Python, so that the rules know nothing of the parser."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from gistmap.records import Span


@dataclass(eq=False, slots=True)
class Word:
    """A token with its Penn tag and its ClearNLP dependency label. `start` is in characters."""

    index: int
    text: str
    lemma: str
    tag: str
    dep: str
    start: int
    head: "Word" = field(init=False, repr=False)
    lower: str = field(init=False, repr=False)
    children: "list[Word]" = field(default_factory=list, repr=False)
    sentence: "Sequence[Word]" = field(default=(), repr=False)

    def __post_init__(self) -> None:
        self.head = self
        self.lower = self.text.lower().replace("’", "'")

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_punctuation(self) -> bool:
        return not any(map(str.isalnum, self.text)) and self.text not in "$%&"

    @property
    def before(self) -> "Word | None":
        return self.sentence[self.index - 1] if self.index else None

    @property
    def after(self) -> "Word | None":
        return self.sentence[self.index + 1] if self.index + 1 < len(self.sentence) else None

    @property
    def first(self) -> "Word":
        """The leftmost word of the subtree."""
        word = self
        while word.children and word.children[0].index < word.index:
            word = word.children[0]
        return word

    @property
    def last(self) -> "Word":
        """The rightmost word of the subtree."""
        word = self
        while word.children and word.children[-1].index > word.index:
            word = word.children[-1]
        return word

    @property
    def first_conjunct(self) -> "Word":
        """The word that carries the role of the coordination that this one is in."""
        word = self
        while word.dep == "conj" and word.head is not word:
            word = word.head
        return word

    def kids(self, *deps: str) -> "list[Word]":
        return [child for child in self.children if child.dep in deps]

    def kid(self, *deps: str) -> "Word | None":
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def conjuncts(self) -> "Iterator[Word]":
        """This word and those coordinated after it."""
        yield self
        for child in self.kids("conj"):
            yield from child.conjuncts()

    def object_of(self, *prepositions: str) -> "Word | None":
        """The noun that one of these prepositions attaches to this word."""
        found = (child for child in self.kids("prep") if child.lower in prepositions)
        return next((noun for child in found if (noun := child.kid("pobj"))), None)

    def through(self, last: "Word") -> "Sequence[Word]":
        """The words from this one to `last`, both included."""
        return self.sentence[self.index : last.index + 1]

    def subtree(self) -> "Sequence[Word]":
        return self.first.through(self.last)


def connect(words: Sequence[Word], heads: Iterable[int]) -> Sequence[Word]:
    """Join words into a tree, given the index of each one's head (the root's is its own)."""
    for word, head in zip(words, heads, strict=True):
        word.sentence = words
        if head != word.index:
            word.head = words[head]
            word.head.children.append(word)
    return words


def spell(words: Iterable[Word]) -> str:
    """The words as text, spaced as the sentence spaces them."""
    parts: list[str] = []
    end = None
    for word in words:
        parts.append(word.text if end in (None, word.start) else " " + word.text)
        end = word.end
    return "".join(parts)


def span_of(words: Sequence[Word]) -> Span:
    return min(word.start for word in words), max(word.end for word in words)


def trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """Without punctuation at either end."""
    inner = [at for at, word in enumerate(words) if not word.is_punctuation]
    return words[inner[0] : inner[-1] + 1] if inner else ()
