"""Says which concept a subject stands for, and what is lost by saying so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gistmap.extraction.mentions import (
    SUBJECTS,
    base_phrases,
    counted_by,
    given_names,
    is_nominal,
    of_phrases,
)
from gistmap.extraction.tree import Word
from gistmap.extraction.vocabulary import (
    DEMONSTRATIVES,
    NARROWING_WORDS,
    NEGATIONS,
)
from gistmap.records import Mention

_PRONOUN_IS_PLURAL = {"it": False, "he": False, "she": False, "they": True}


@dataclass(frozen=True, slots=True)
class Source:
    """A mention that a subject stands for. It is `carried` if the sentence before named it."""

    mention: Mention
    cues: tuple[str, ...] = ()
    carried: bool = False


def sources_of(subject: Word, verb: Word | None, topic: Source | None) -> list[Source]:
    """The concepts of a subject. `topic` is what the sentence before was about."""
    if subject.tag == "PRP":
        return _antecedent(subject, topic)
    nouns = list(subject.conjuncts()) if subject.dep != "conj" else [subject]
    joint = ("source coordinated",) if len(nouns) > 1 else ()
    return [
        replace(source, cues=source.cues + joint)
        for noun in nouns
        for source in _noun_sources(noun, verb)
    ]


def topic_of(sentence: Sequence[Word]) -> Source | None:
    """What a pronoun that opens the next sentence would mean: this one's only subject."""
    root = next((word for word in sentence if word.head is word), None)
    subject = root.kid(*SUBJECTS) if root else None
    sources = sources_of(subject, root, None) if subject else []
    return sources[0] if len(sources) == 1 else None


def is_anaphor(subject: Word) -> bool:
    """Whether the subject points at something, and does not name it."""
    return subject.tag in ("PRP", "DT", "WDT", "WP") or _determiner(subject) in DEMONSTRATIVES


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
    return [
        replace(
            source,
            mention=replace(source.mention, span=(pronoun.start, pronoun.end)),
            cues=(*source.cues, f"pronoun {pronoun.lower}"),
        )
        for source in candidates
        if source.mention.plural == _PRONOUN_IS_PLURAL.get(pronoun.lower)
        and (source.mention.proper or pronoun.lower in ("it", "they"))
    ]


def _noun_sources(noun: Word, verb: Word | None) -> Iterator[Source]:
    if not is_nominal(noun) or any(word.lower in NEGATIONS for word in noun.children):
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
    for child in noun.children:
        if child in kept or child.is_punctuation or (verb and verb in child.subtree()):
            continue
        if child.lower in NARROWING_WORDS or child.dep == "nummod":
            yield "source narrowed"
        elif child.dep in ("poss", "amod", "compound", "nmod"):
            yield "source owned" if child.dep == "poss" else "source modified"
        elif child.dep in ("prep", "relcl", "acl"):
            aside = child.first.before is not None and child.first.before.text == ","
            yield "source aside" if aside else f"source restricted {child.dep}"


def _determiner(noun: Word) -> str | None:
    determiner = noun.kid("det")
    return determiner.lower if determiner else None
