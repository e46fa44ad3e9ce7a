"""Finds the noun phrases that may name a concept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gistmap.english.lemmas import word_key
from gistmap.extraction._tree import Word, span_of, spell
from gistmap.extraction._vocabulary import (
    EMPTY_NOUNS,
    KIND_NOUNS,
    NAMING_VERBS,
    NEGATIONS,
    QUANTITY_NOUNS,
    SIZE_ADJECTIVES,
    VAGUE_ADJECTIVES,
)
from gistmap.lexicons import wordnet_senses
from gistmap.records import Mention

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "attr", "oprd", "pcomp")
_MODIFIERS = ("compound", "amod", "nmod")
_IDLE_TAGS = ("DT", "PRP$", "RB", "RBR", "RBS", "JJR", "JJS", "CD")
_NUMERAL = re.compile(r"\d{1,3}|[IVX]{1,4}|[A-H]")
_LONGEST = 5

_EMPTY = frozenset(map(word_key, EMPTY_NOUNS))
_NAME = re.compile(r"(?!.* [/-] |.*[ˆˇ])\w[\w'’.&/+ -]*")  # The hats of formulas are letters.
_CITATION = re.compile(
    r"(?:,? (?:and |& )?(?:[a-z]{2,3} ){0,2}[A-Z][\w'’-]+){0,5}(?: et al\.?| and colleagues)?"
    r" [(\[](?:19|20)\d\d[a-z]?[)\],;]"
)
_POINTER_OR_DATE = re.compile(
    r"(?:fig(?:ure)?|table|chapter|section|appendix|page|step|equation|algorithm)s?\.? [\dA-Z]\b.*"
    r"|(?:(?:early|late|mid)[ -])?(?:\d+ )?(?:january|february|march|april|may|june|july|august"
    r"|september|october|november|december|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?: \d+)?"
    r"|.*\b(?:\d+s|\d+th[ -]century|et al\.?)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Phrase:
    """The words of one mention. They need not be adjacent: "visible [and infrared] light"."""

    head: Word
    words: Sequence[Word]

    def mention(self) -> Mention:
        head = self.head
        determiner = head.kid("det", "poss", "nummod")
        return Mention(
            label=spell(self.words),
            span=span_of(self.words),
            plural=head.tag in ("NNS", "NNPS"),
            proper=head.tag.startswith("NNP") and not head.text.islower(),
            determiner=determiner.lower if determiner else "",
            subject=head.first_conjunct.dep in SUBJECTS,
            defined=_is_defined(head),
        )


def find_phrases(sentence: Sequence[Word]) -> Iterator[Phrase]:
    """Every noun phrase, whether or not a clause uses it."""
    for word in sentence:
        if is_nominal(word):
            yield from base_phrases(word)
            yield from of_phrases(word)


def is_cited(mention: Mention, sentence: str) -> bool:
    """Whether it is like the "Smith" of "Smith (2004) discusses": a source, and not a subject."""
    return mention.proper and _CITATION.match(sentence, mention.span[1]) is not None


def is_nominal(word: Word) -> bool:
    """Whether the word heads a noun phrase. A bare gerund does: "encoding is ..."."""
    if word.tag.startswith("NN"):
        role = word.first_conjunct
        numeral = word.head.after is word and _NUMERAL.fullmatch(word.text)
        return not numeral and not (role.dep in _MODIFIERS and role.head.index > word.index)
    return (
        word.tag == "VBG"
        and word.first_conjunct.dep in _ARGUMENTS
        and not word.kids("dobj", "prep", "aux", "prt", "acomp", "attr", "ccomp", "xcomp", "advmod")
    )


def is_negated(word: Word) -> bool:
    """Whether a negation opens its phrase, as in "no cells" and "neither A nor B"."""
    return any(other.lower in NEGATIONS for other in word.first.through(word))


def base_phrases(head: Word) -> list[Phrase]:
    """The noun with the modifiers that say what kind it is: one phrase a coordinated modifier."""
    words = _core(head)
    joints = [at for at, word in enumerate(words) if word.lower in ("and", "or", ",")]
    if not joints or all(word.text[0].isupper() or word.lower == "and" for word in words):
        return _named(head, words)
    # In "visible and infrared satellite imagery", the last modifier is the one to swap.
    last_item = words[joints[-1] + 1 :]
    shared = last_item[1:]
    if words[joints[-1]].lower == "," or not shared:
        return _named(head, last_item)
    if not words[joints[0] - 1].tag.startswith(("JJ", "VB")):
        return []  # "Fertilization and seed development" is two phrases, misread as one.
    starts, ends = [0, *(at + 1 for at in joints)], [*joints, len(words) - len(shared)]
    return [
        phrase
        for start, end in zip(starts, ends, strict=True)
        if start < end
        for phrase in _named(head, [*words[start:end], *shared])
    ]


def of_phrases(head: Word) -> list[Phrase]:
    """The phrase continued by "of", as in "theory of evolution"."""
    tail = head.object_of("of")
    if tail is None or head.after is not tail.head or not is_nominal(tail):
        return []
    if head.lemma in QUANTITY_NOUNS or head.lemma in KIND_NOUNS or tail.object_of("of"):
        return []
    if any(kid.lower != "the" for kid in tail.kids("det", "poss", "nummod", "conj")):
        return []
    words = _without_vague(_core(head))
    return _named(head, words[0].through(tail)) if words else []


def shorter_phrases(phrase: Phrase) -> Iterator[Phrase]:
    """The phrase less its leading adjectives, which a label can take over. Terms stay whole."""
    words = phrase.words
    if not phrase.head.tag.startswith("NNP"):
        for at, word in enumerate(words[:-1]):
            if word.tag not in ("JJ", "VBN") or wordnet_senses(spell(words[at:])):
                return
            yield from _named(phrase.head, words[at + 1 :])


def given_names(noun: Word) -> list[Word]:
    """The nouns that name this one, as in "a process called encoding" or "the poet Pound"."""
    for verb in noun.kids("acl", "relcl"):
        if verb.tag == "VBN" and (name := naming_complement(verb)):
            return list(name.conjuncts())
    name = noun.kid("appos")
    if name and name.first.before is noun and not noun.tag.startswith("NNP"):
        # "A variable y" names no concept y, and "the poet Pound and critics" only one poet.
        names = name.conjuncts() if noun.tag == "NNS" else [name]
        return list(names) if len(name.text) > 1 else []
    return []


def counted_by(noun: Word) -> Word | None:
    """The "cells" of "a number of cells", but not of "the number of cells"."""
    definite = any(word.lower == "the" for word in noun.kids("det"))
    return noun.object_of("of") if noun.lemma in QUANTITY_NOUNS and not definite else None


def naming_complement(verb: Word) -> Word | None:
    """The name in "called X", "known as X" and "referred to as X"."""
    if verb.lemma not in NAMING_VERBS or verb.tag != "VBN":
        return None
    name = verb.object_of("as") or verb.kid("oprd", "dobj")
    return name if name and is_nominal(name) else None


def _is_defined(head: Word) -> bool:
    role = head.first_conjunct
    if role.dep == "appos" and role.first.before and role.first.before.text in ":—":
        return True
    verb = role.head.head if role.dep == "pobj" else role.head
    if role.dep not in SUBJECTS:
        return naming_complement(verb) is role
    if head.kid("prep", "relcl", "poss") or verb.tag == "VBD":
        return False
    genus = verb.kid("attr")
    explained = genus is not None and genus.kid("prep", "relcl", "acl") is not None
    return explained or verb.lemma in ("refer", "define")


def _core(head: Word) -> Sequence[Word]:
    first = last = head
    for child in reversed(head.children):
        if child.index > head.index:
            continue
        if child.dep in _MODIFIERS or _is_eponym(child):
            first = child.first
        elif not child.is_punctuation:
            break
    after = head.after
    if after and after.head is head and _NUMERAL.fullmatch(after.text):
        last = after if head.text[0].isupper() or not after.text.isdigit() else head
    words = first.through(last)
    titled = (at for at in reversed(range(len(words) - 2)) if _is_title(words[at:]))
    return words[next(titled, -1) + 1 :]


def _is_title(words: Sequence[Word]) -> bool:
    """Whether the first word is like that of "Anthropologist George Murdock"."""
    senses = wordnet_senses(words[0].text)
    role = bool(senses) and senses[0].category == "noun.person" and senses[0].spelling.islower()
    given_name = wordnet_senses(words[1].text)
    is_given = not given_name or any(not sense.spelling.islower() for sense in given_name)
    return role and is_given and all(word.tag == "NNP" for word in words[1:])


def _is_eponym(word: Word) -> bool:
    """As in "Broca's area", where the owner is part of the name."""
    owns = word.dep == "poss" and word.tag == "NNP" and word.text.istitle()
    return owns and [child.dep for child in word.children] == ["case"]


def _without_vague(words: Sequence[Word]) -> Sequence[Word]:
    """From after the last modifier that says nothing of the kind."""
    for at in reversed(range(len(words) - 1)):
        word = words[at]
        in_name = word.text[0].isupper() and (word.index > 0 or word.tag.startswith("NNP"))
        vague = word.lower in VAGUE_ADJECTIVES or word.lower in SIZE_ADJECTIVES
        if vague and wordnet_senses(spell(words[at:])):  # "Common cold", "small intestine".
            continue
        if (vague or word.tag in _IDLE_TAGS) and not in_name:
            return words[at + 1 :]
    return words


def _named(head: Word, words: Sequence[Word]) -> list[Phrase]:
    """The phrase of these words, if they can name a concept."""
    words = [word for word in words if word.text not in '"“”']
    if words and words[0].tag.startswith("W"):
        return []
    if words and words[-1].index <= head.index + 1:
        words = _without_vague(words)
    label = spell(words)
    if (
        len(label) < 2
        or label.count(" ") >= _LONGEST
        or not _NAME.fullmatch(label)
        or not any(map(str.isalpha, head.text))
        or word_key(label) in _EMPTY
        or _POINTER_OR_DATE.fullmatch(label)
    ):
        return []
    return [Phrase(head, words)]
