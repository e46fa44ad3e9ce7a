"""Says which concept a subject stands for, and what is lost by saying so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gistmap.extraction._mentions import (
    SUBJECTS,
    base_phrases,
    counted_by,
    given_names,
    is_negated,
    is_nominal,
    of_phrases,
)
from gistmap.extraction._tree import Word
from gistmap.extraction._vocabulary import (
    DEMONSTRATIVES,
    NARROWING_WORDS,
    SIZE_ADJECTIVES,
    SUMMING_NOUNS,
)
from gistmap.records import Mention, Sentence

_NARROWING = NARROWING_WORDS | SIZE_ADJECTIVES
_PRONOUN_IS_PLURAL = {"it": False, "he": False, "she": False, "they": True}


@dataclass(frozen=True, slots=True)
class Source:
    """A mention that a subject stands for. It is `carried` if the sentence before named it."""

    mention: Mention
    cues: tuple[str, ...] = ()
    carried: bool = False


@dataclass(slots=True)
class Context:
    """What a document has said so far: its last subject, and its last name for each kind."""

    topic: Source | None = None
    names: dict[str, Mention] = field(default_factory=dict)

    def advance(self, sentence: Sentence, words: Sequence[Word]) -> None:
        root = next((word for word in words if word.head is word), None)
        subject = root.kid(*SUBJECTS) if root and not sentence.heading else None
        sources = sources_of(subject, root, Context(None, self.names)) if subject else []
        self.topic = sources[0] if len(sources) == 1 else None
        for mention in () if sentence.heading else sentence.mentions:
            name, _, kind = mention.label.rpartition(" ")
            if (
                mention.determiner == "the"
                and name.istitle()
                and " of" not in name
                and "’" not in name
            ):
                self.names[kind.lower()] = mention


def sources_of(subject: Word, verb: Word | None, context: Context) -> list[Source]:
    """The concepts that a subject stands for."""
    if subject.tag == "PRP":
        return _antecedent(subject, context.topic)
    if is_negated(subject):
        return []  # In "neither A nor B", this denies B as well.
    if fuller := _fuller_name(subject, context):
        return [fuller]
    nouns = list(subject.conjuncts()) if subject.dep != "conj" else [subject]
    joint = ("source coordinated",) if len(nouns) > 1 else ()
    return [
        replace(source, cues=source.cues + joint)
        for noun in nouns
        for source in _noun_sources(noun, verb)
    ]


def is_anaphor(subject: Word) -> bool:
    """Whether the subject points at something, and does not name it."""
    return subject.tag in ("PRP", "DT", "WDT", "WP") or _determiner(subject) in DEMONSTRATIVES


def _fuller_name(noun: Word, context: Context) -> Source | None:
    """For "these cells", the cells just spoken of; for "the technique", the Dvorak technique."""
    determiner, topic = _determiner(noun), context.topic
    if len(noun.children) > 1 or determiner not in ("the", "this", "these"):
        return None
    span = (noun.start, noun.end)
    if topic and " of " not in topic.mention.label:
        repeats = topic.mention.label.lower().endswith(" " + noun.lower)
        sums_up = determiner != "the" and noun.lemma in SUMMING_NOUNS
        if repeats or (sums_up and topic.mention.plural == (noun.tag == "NNS")):
            cue = "source repeats topic" if repeats else "source sums up topic"
            return Source(replace(topic.mention, span=span), (*topic.cues, cue), carried=True)
    if determiner == "the" and (name := context.names.get(noun.lower)):
        return Source(replace(name, span=span), ("source short name",))
    return None


def _antecedent(pronoun: Word, topic: Source | None) -> list[Source]:
    """Only a subject is trusted as an antecedent: that of this sentence, or else of the last."""
    verb = pronoun.head
    anticipates = verb.kid("acomp", "attr") or verb.kid("auxpass")
    if pronoun.lower == "it" and anticipates and verb.kid("xcomp", "ccomp"):
        return []
    earlier = [word for word in pronoun.sentence[: pronoun.index] if word.dep in SUBJECTS]
    if earlier:
        candidates = [s for word in earlier if word.tag != "PRP" for s in _noun_sources(word, None)]
        candidates = candidates if len(earlier) == 1 else []
    else:
        candidates = [replace(topic, carried=True)] if topic else []
    nouns = [word for word in pronoun.sentence[: pronoun.index] if is_nominal(word)]
    rivals = ["pronoun has rivals"] if len(nouns) > len(earlier) else []
    return [
        replace(
            source,
            mention=replace(source.mention, span=(pronoun.start, pronoun.end)),
            cues=(*source.cues, f"pronoun {pronoun.lower}", *rivals),
        )
        for source in candidates
        if source.mention.plural == _PRONOUN_IS_PLURAL.get(pronoun.lower)
        and (source.mention.proper or pronoun.lower in ("it", "they"))
    ]


def _noun_sources(noun: Word, verb: Word | None) -> Iterator[Source]:
    if not is_nominal(noun):
        return
    if names := given_names(noun):
        for name in names:
            yield from (Source(p.mention(), ("source named",)) for p in base_phrases(name))
        return
    whole = noun.object_of("of")
    if counted := counted_by(noun):
        for source in _noun_sources(counted, verb):
            yield replace(source, cues=(*source.cues, "source counted"))
        return
    for phrase in of_phrases(noun) if whole else base_phrases(noun):
        if _determiner(noun) in DEMONSTRATIVES and len(phrase.words) == 1:
            continue
        yield Source(phrase.mention(), tuple(_losses(noun, phrase.words, verb)))


def _losses(noun: Word, kept: Sequence[Word], verb: Word | None) -> Iterator[str]:
    """What the subject says beyond the mention, each of which may narrow it."""
    determiner = _determiner(noun)
    if noun.tag.startswith("NNP"):
        yield "source proper"
    elif determiner in DEMONSTRATIVES:
        yield "source demonstrative"
    elif determiner == "the":
        plural = "plural" if noun.tag == "NNS" else "singular"
        yield f"source definite {plural} {'word' if len(kept) == 1 else 'phrase'}"
    elif determiner in ("a", "an"):
        yield "source indefinite"
    else:
        yield f"source bare {noun.tag}"
    if kept[-1].index - kept[0].index >= len(kept):
        yield "source shares its head"
    for child in noun.children:
        if child in kept or child.is_punctuation or (verb and verb in child.subtree()):
            continue
        if child.lower in ("many", "most", "all", "each", "every"):
            yield "source quantified"
        elif child.lower in _NARROWING or child.dep == "nummod" or child.tag in ("JJR", "JJS"):
            yield "source narrowed"
        elif child.dep in ("poss", "amod", "compound", "nmod"):
            yield "source owned" if child.dep == "poss" else "source modified"
        elif child.dep in ("prep", "relcl", "acl"):
            aside = child.first.before is not None and child.first.before.text == ","
            yield "source aside" if aside else f"source restricted {child.dep}"


def _determiner(noun: Word) -> str | None:
    determiner = noun.kid("det")
    return determiner.lower if determiner else None
