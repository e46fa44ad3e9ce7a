"""Relations that nouns state without a verb of their own, and copulas that read better reversed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from gistmap.english.inflection import conjugate
from gistmap.extraction._mentions import (
    SUBJECTS,
    base_phrases,
    given_names,
    is_nominal,
    naming_complement,
    of_phrases,
    shorter_phrases,
)
from gistmap.extraction._sources import Context, Source, sources_of
from gistmap.extraction._targets import LONGEST_LABEL, list_members
from gistmap.extraction._tree import Word, span_of, spell
from gistmap.extraction._vocabulary import (
    DEMONSTRATIVES,
    KIND_NOUNS,
    NARROWING_WORDS,
    QUANTITY_NOUNS,
)
from gistmap.lexicons import wordnet_senses
from gistmap.records import Link, Mention

_PARTS = ("noun.body", "noun.substance", "noun.artifact", "noun.plant", "noun.animal")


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


def belonging_links(sentence: Sequence[Word]) -> Iterator[Link]:
    """From "the nucleus of a cell" or "the cell's nucleus", that a cell has a nucleus."""
    for part in filter(is_nominal, sentence):
        senses = wordnet_senses(part.lemma)
        if part.tag.startswith("NNP") or not senses or senses[0].category not in _PARTS:
            continue
        inside = part.object_of("of", "in", "within", "inside")
        whole = inside if inside and part.after is inside.head else part.kid("poss")
        if whole is None or not is_nominal(whole) or whole.tag.startswith("NNP"):
            continue
        marker = whole.kid("case") or whole.head
        definite = any(word.lower == "the" for word in part.kids("det"))
        if marker.lower == "of" and not definite:
            continue
        for source, phrase in product(_sources(whole), base_phrases(part)):
            verb = "have" if marker.lower in ("of", "'s", "'") else "contain"
            label = conjugate(verb, source.mention.plural)
            cues = ("belonging", f"belongs {marker.lower}", f"part is {senses[0].category}")
            yield Link(
                source.mention,
                label,
                phrase.mention(),
                span_of([marker]),
                True,
                cues=cues + source.cues,
            )


def description_links(description: Description) -> Iterator[Link]:
    thing, kind, marker = description.thing, description.kind, description.marker
    span = span_of([marker])
    for source in _sources(thing):
        past = any(word.tag == "VBD" and word.head is word for word in thing.sentence)
        senses = wordnet_senses(kind.lemma)
        personal = source.mention.proper and senses and senses[0].category == "noun.person"
        verb = conjugate("was" if past and personal else "is", source.mention.plural)
        cues = (description.construction, *source.cues, *_doubts(description))
        for words, target, cue in _kinds(kind, source.mention.plural):
            if description.construction == "example" and cue.startswith("kind itself"):
                if not words:
                    label = conjugate("include", target.plural)
                    yield Link(target, label, source.mention, span, True, cues=(*cues, cue))
            elif len(words) < LONGEST_LABEL:
                label = " ".join([verb, *words])
                yield Link(source.mention, label, target, span, True, cues=(*cues, cue))


def _doubts(description: Description) -> Iterator[str]:
    """Signs that the parser attached a name or a list to the wrong noun."""
    thing, kind = description.thing, description.kind
    if kind.dep == "pobj" and kind.head.head.tag.startswith("NN"):
        yield "kind inside phrase"
    if thing.dep == "pobj" and thing.head.lower == "of":
        yield "thing inside phrase"
    if thing.dep == "conj":
        yield "thing listed"
    if description.construction == "example" and description.marker.index - kind.index > 3:
        yield "list far"


def _sources(thing: Word) -> list[Source]:
    return [
        source
        for source in sources_of(thing, None, Context())
        if source.mention.span[0] <= thing.start < source.mention.span[1]
    ]


def _names(noun: Word) -> list[Description]:
    """As in "a hormone called melatonin", "this hormone is called ..." and "the poet Pound"."""
    verb = noun.head
    if noun.dep == "nsubjpass" and not verb.kid("neg") and (first := naming_complement(verb)):
        return [] if first.kid("conj") else [Description("named subject", first, noun, verb)]
    if noun.dep == "pobj" and noun.head.head.tag.startswith("NN"):
        return []  # In "a pit in the back of the eye known as the fovea", the eye is not.
    marker = noun.kid("acl", "relcl")
    construction = "naming" if marker else "title"
    return [Description(construction, name, noun, marker or noun) for name in given_names(noun)]


def _examples(noun: Word) -> list[Description]:
    """As in "organelles such as mitochondria", "two stages: REM and non-REM"."""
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
    """As in "Melatonin, a hormone," and "a hormone, melatonin,"; not a list that was misread."""
    other = noun.kid("appos")
    comma = other.first.before if other else None
    if other is None or comma is None or comma.text != "," or not is_nominal(other):
        return []
    if other.kid("conj", "appos", "cc", "advmod") or noun.dep in ("conj", "appos"):
        return []
    if other.kid("det", "poss"):
        return [Description("apposition", noun, other, comma)]
    if noun.kid("det", "poss") and other.tag.startswith("NNP") and not noun.tag.startswith("NNP"):
        return [Description("apposition", other, noun, comma)]
    return []


def _reversed(noun: Word) -> list[Description]:
    """To say "one type of memory is recall" is to say that recall is one type of memory."""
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
    if whole and is_nominal(whole) and kind.lemma not in QUANTITY_NOUNS:
        role_words = _role(kind, plural)
        for phrase in of_phrases(whole) or base_phrases(whole):
            between = kind.sentence[whole.first.index : phrase.words[0].index]
            if all(word.lower in ("a", "an", "the") for word in between):
                cue = "kind of" if kind.lemma in KIND_NOUNS else "role of"
                yield [*role_words, "of"], phrase.mention(), cue + _narrowed(phrase.words[-1])
    elif not (owner or whole):
        for phrase in base_phrases(kind):
            for form in (phrase, *shorter_phrases(phrase)):
                rest = spell(phrase.words[: -len(form.words)]).split()
                words = rest if kind.tag == "NNS" else _indefinite(rest, form.words[0].text)
                yield words, form.mention(), "kind itself" + _narrowed(kind)


def _narrowed(noun: Word) -> str:
    after = noun.after
    goes_on = after and not after.is_punctuation and after.head is noun
    return " narrowed" if after and goes_on and not naming_complement(after) else ""


def _role(kind: Word, plural: bool) -> list[str]:
    """Keeps "the main cause" as it stands, but gives "a type" for one of "three types"."""
    own = kind.first.through(kind)
    pointing = NARROWING_WORDS | DEMONSTRATIVES
    if kind.tag != "NNS" and not any(word.lower in pointing or word.tag == "PRP$" for word in own):
        return (
            spell(own)[0].lower() + spell(own)[1:] if own[0].tag == "DT" else spell(own)
        ).split()
    compound = [word.lower for word in kind.kids("compound", "amod") if word.tag in ("NN", "VBG")]
    if plural:
        return [*compound, kind.lower if kind.tag == "NNS" else conjugate(kind.lower, plural=False)]
    return _indefinite([*compound, kind.lemma], "")


def _indefinite(words: list[str], following: str) -> list[str]:
    return ["an" if [*words, following][0][0].lower() in "aeiou" else "a", *words]
