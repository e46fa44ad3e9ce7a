"""Relations that nouns state without a verb of their own, and copulas that read better reversed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gistmap.extraction.mentions import (
    SUBJECTS,
    base_phrases,
    given_names,
    is_nominal,
    of_phrases,
    shorter_phrases,
)
from gistmap.extraction.sources import Source, sources_of
from gistmap.extraction.targets import LONGEST_LABEL, list_members
from gistmap.extraction.tree import Word, span_of, spell
from gistmap.extraction.vocabulary import KIND_NOUNS, NARROWING_WORDS
from gistmap.inflection import conjugate
from gistmap.records import Link, Mention


@dataclass(frozen=True, slots=True)
class Description:
    """`thing` is a `kind`, as `marker` (a comma, "called", "such as", "is") says."""

    construction: str
    thing: Word
    kind: Word
    marker: Word


def find_descriptions(sentence: Sequence[Word]) -> Iterator[Description]:
    for noun in filter(is_nominal, sentence):
        yield from _names(noun) or _examples(noun) or _appositions(noun) or _reversed(noun)


def description_links(description: Description) -> Iterator[Link]:
    thing, kind, marker = description.thing, description.kind, description.marker
    span = span_of([marker])
    for source in _sources(thing):
        verb = conjugate("is", source.mention.plural)
        cues = (description.construction, *source.cues)
        for words, target, cue in _kinds(kind, source.mention.plural):
            if description.construction == "example" and cue.startswith("kind itself"):
                if not words:
                    label = conjugate("include", target.plural)
                    yield Link(target, label, source.mention, span, True, cues=(*cues, cue))
            elif len(words) < LONGEST_LABEL:
                label = " ".join([verb, *words])
                yield Link(source.mention, label, target, span, True, cues=(*cues, cue))


def _sources(thing: Word) -> list[Source]:
    return [
        source
        for source in sources_of(thing, None, None)
        if source.mention.span[0] <= thing.start < source.mention.span[1]
    ]


def _names(noun: Word) -> list[Description]:
    """ "A hormone called melatonin", "the historian Tacitus"."""
    return [
        Description("naming", name, noun, noun.kid("acl", "relcl") or noun)
        for name in given_names(noun)
    ]


def _examples(noun: Word) -> list[Description]:
    """ "Organelles such as mitochondria", "two stages: REM and non-REM"."""
    firsts = [(first, word) for word in noun.kids("prep") if (first := list_members(word))]
    for first in noun.kids("appos"):
        if (colon := first.first.before) and colon.text in ":—" and noun.tag == "NNS":
            firsts.append((first, colon))
    return [
        Description("example", item, noun, marker)
        for first, marker in firsts
        for item in first.conjuncts()
    ]


def _appositions(noun: Word) -> list[Description]:
    """ "Melatonin, a hormone," and "a hormone, melatonin,"; not a list that the parser misread."""
    other = noun.kid("appos")
    comma = other.first.before if other else None
    if other is None or comma is None or comma.text != "," or not is_nominal(other):
        return []
    if other.kid("conj", "appos", "cc") or noun.dep in ("conj", "appos"):
        return []
    if other.kid("det", "poss"):
        return [Description("apposition", noun, other, comma)]
    if noun.kid("det", "poss") and other.tag.startswith("NNP") and not noun.tag.startswith("NNP"):
        return [Description("apposition", other, noun, comma)]
    return []


def _reversed(noun: Word) -> list[Description]:
    """ "One type of memory is recall" says that recall is one type of memory."""
    verb = noun.head
    if noun.dep not in SUBJECTS or not noun.object_of("of") or verb.kid("neg", "aux"):
        return []
    lists = verb.lemma == "include" and noun.lemma in KIND_NOUNS
    first = verb.kid("dobj") if lists else verb.kid("attr") if verb.lemma == "be" else None
    if first is None or any(word.lower in ("a", "an") for word in first.kids("det")):
        return []
    return [Description("reversed", item, noun, verb) for item in first.conjuncts()]


def _kinds(kind: Word, plural: bool) -> Iterator[tuple[list[str], Mention, str]]:
    """Each concept in a description, with the words between "is" and it."""
    owner = kind.kid("poss")
    whole = kind.object_of("of")
    if owner and owner.tag == "NNP" and not whole:
        role = kind.sentence[owner.last.index + 1 : kind.index + 1]
        for phrase in base_phrases(owner):
            yield ["the", *spell(role).split(), "of"], phrase.mention(), "kind owned"
    if whole and is_nominal(whole):
        role_words = _role(kind, plural)
        for phrase in of_phrases(whole) or base_phrases(whole):
            between = kind.sentence[whole.first.index : phrase.words[0].index]
            if all(word.lower in ("a", "an", "the") for word in between):
                cue = "kind of" if kind.lemma in KIND_NOUNS else "role of"
                yield [*role_words, "of"], phrase.mention(), cue
    elif not owner:
        narrowed = " narrowed" if kind.kid("prep", "relcl", "acl") else ""
        for phrase in base_phrases(kind):
            for form in (phrase, *shorter_phrases(phrase)):
                rest = spell(phrase.words[: -len(form.words)]).split()
                words = rest if kind.tag == "NNS" else _indefinite(rest, form.words[0].text)
                yield words, form.mention(), f"kind itself{narrowed}"


def _role(kind: Word, plural: bool) -> list[str]:
    """ "The main cause" as it stands, but "a type" for one of "three types"."""
    own = kind.first.through(kind)
    if kind.tag != "NNS" and not any(word.lower in NARROWING_WORDS for word in own):
        return spell(own).lower().split()
    if plural:
        return [kind.lower if kind.tag == "NNS" else conjugate(kind.lower, plural=False)]
    return _indefinite([kind.lemma], "")


def _indefinite(words: list[str], following: str) -> list[str]:
    return ["an" if [*words, following][0][0].lower() in "aeiou" else "a", *words]
