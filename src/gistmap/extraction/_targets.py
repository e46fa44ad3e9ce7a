"""Follows a verb to each concept that completes it.

A label is the sentence's own wording from the verb up to the target, less earlier items of a list
and idle adverbs. It is therefore grammatical, keeps any object that stands between ("moves
substances across"), and does not depend on where the parser attached a preposition.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gistmap.extraction._clauses import is_infinitive
from gistmap.extraction._mentions import (
    Phrase,
    base_phrases,
    counted_by,
    given_names,
    is_negated,
    is_nominal,
    of_phrases,
    shorter_phrases,
)
from gistmap.extraction._tree import Word, spell, trimmed
from gistmap.extraction._vocabulary import (
    DISCOURSE_ADVERBS,
    JOINING_WORDS,
    LIST_PREPOSITIONS,
    NEEDED_PREPOSITIONS,
    RELATIONAL_NOUNS,
)

LONGEST_LABEL = 8
_STEPS = (
    "dobj", "dative", "attr", "acomp", "oprd", "prep", "agent", "pobj", "pcomp", "xcomp", "acl",
    "advmod",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Target:
    """A phrase, the words that lead from the verb to it, and what is odd about the way."""

    phrase: Phrase
    way: Sequence[Word]
    cues: tuple[str, ...]


def targets_of(verb: Word) -> Iterator[Target]:
    yield from _descend(verb, verb, frozenset(), ())
    yield from _settings(verb)


def list_members(preposition: Word) -> Word | None:
    """The first item after "such as", "including" or "like"."""
    such_as = (
        preposition.lower == "as" and preposition.before and preposition.before.lower == "such"
    )
    likens = preposition.lower == "like" and preposition.before and preposition.before.text == ","
    lists = such_as or (preposition.lower in LIST_PREPOSITIONS and not likens)
    return preposition.kid("pobj") if lists else None


def _settings(verb: Word) -> Iterator[Target]:
    """From "During prophase, chromosomes condense", the way "condense during" to "prophase"."""
    rest = [word for word in trimmed(verb.through(verb.last))[1:] if not is_idle(word)]
    for preposition in verb.kids("prep"):
        noun = preposition.kid("pobj")
        fronted = preposition.index == 0 and preposition.lower in ("in", "during", "through")
        if fronted and noun and is_nominal(noun) and not verb.kid("conj", "ccomp"):
            for phrase in of_phrases(noun) if noun.kid("prep") else base_phrases(noun):
                lead = replace(preposition, text=preposition.lower, start=-len(preposition.text))
                yield Target(phrase, [*rest, lead], ("target fronted",))


def _descend(
    verb: Word, node: Word, cut: frozenset[int], cues: tuple[str, ...]
) -> Iterator[Target]:
    """Walk down from `node`. `cut` holds the places of the words that the label leaves out."""
    for child in node.children:
        if child.index < node.index and not (child.dep == "nsubj" and node is not verb):
            continue
        if child.first.index - verb.index - len(cut) > 2 * LONGEST_LABEL:
            return
        if not _is_step(child, node, verb) or (child.kid("conj") and _takes_together(node)):
            continue
        for item in child.conjuncts():
            skipped, listed = cut, cues
            if item is not child:
                if is_negated(child) or item.is_verb != child.is_verb:
                    continue
                skipped = cut | frozenset(range(child.first.index, item.first.index))
                listed = (*cues, "target listed")
            if is_nominal(item):
                yield from _noun_targets(verb, item, skipped, listed)
            if item.index > node.index:
                yield from _descend(verb, item, skipped, listed)


def _takes_together(node: Word) -> bool:
    """Whether what follows is true of a list as a whole, and not of each item."""
    return node.lemma in JOINING_WORDS or (node.lower == "of" and node.head.lemma in JOINING_WORDS)


def _is_step(child: Word, node: Word, verb: Word) -> bool:
    if child.dep in ("ccomp", "advcl", "relcl"):
        return child.is_verb and (is_infinitive(child) or _is_defining(child, node, verb))
    if child.dep == "prep" and list_members(child) and is_nominal(node):
        return False
    return child.dep in _STEPS


def _is_defining(clause: Word, noun: Word, verb: Word) -> bool:
    """As in "is a hormone that regulates"."""
    subject = clause.kid("nsubj", "nsubjpass")
    return noun.dep == "attr" and noun.head is verb and subject is not None and subject.tag == "WDT"


def _noun_targets(
    verb: Word, noun: Word, cut: frozenset[int], cues: tuple[str, ...]
) -> Iterator[Target]:
    whole = base_phrases(noun)
    # "Is the / loss of memory" is better cut as "is the loss of / memory".
    for phrase in [*(of_phrases(noun) if noun.first_conjunct.dep != "attr" else ()), *whole]:
        yield _target(verb, phrase, cut, cues)
    if len(whole) == 1:
        for phrase in shorter_phrases(whole[0]):
            yield _target(verb, phrase, cut, (*cues, "target shortened"))

    # What names, lists or is counted by the noun can stand in its place.
    stand_ins = [(name, "target named") for name in given_names(noun)]
    for preposition in noun.kids("prep"):
        if first := list_members(preposition):
            stand_ins += [(item, "target example") for item in first.conjuncts()]
    if counted := counted_by(noun):
        stand_ins += [(item, "target counted") for item in counted.conjuncts()]
    if (first := noun.kid("appos")) and first.first.before and first.first.before.text in ":—–":
        stand_ins += [(item, "target example") for item in first.conjuncts()]
    for item, cue in stand_ins:
        if is_nominal(item) and noun.first_conjunct.dep != "attr" and not is_negated(noun):
            skipped = cut | frozenset(range(noun.first.index, item.first.index))
            for phrase in of_phrases(item) or base_phrases(item):
                yield _target(verb, phrase, skipped, (*cues, cue))


def _target(verb: Word, phrase: Phrase, cut: frozenset[int], cues: tuple[str, ...]) -> Target:
    start = phrase.words[0].index
    # The other half of "visible and infrared light" is no part of the way to this half.
    for word in phrase.head.children:
        if word.index < start and word.kid("conj") and word.last.index >= start:
            start = word.first.index
    way = [
        word
        for word in verb.sentence[verb.index + 1 : start]
        if word.index not in cut and not is_idle(word)
    ]
    return Target(phrase, way, (*cues, *_leftovers(verb, phrase)))


def is_idle(word: Word) -> bool:
    """Whether a label reads as well, and says as much, without the word."""
    if word.text in '"“”':
        return True
    idle_role = word.dep in ("advmod", "preconj", "appos") and not word.children
    return idle_role and word.lower in DISCOURSE_ADVERBS and word.head.tag[:2] not in ("JJ", "RB")


def _leftovers(verb: Word, phrase: Phrase) -> Iterator[str]:
    """What follows the target, which the link drops: the less, the safer."""
    last = phrase.words[-1]
    if phrase.head.kid("conj") and last.after and last.after.lower in (",", "and", "or"):
        *_, last = phrase.head.conjuncts()
        yield "target in list"
    after = last.after
    if after is None or after.text in ".;!":
        yield "then end"
    elif after.is_punctuation or after.tag == "CC":
        yield "then pause"
    elif after.tag in ("IN", "TO", "RP"):
        yield f"then {after.lower}"
        yield "then preposition of " + ("verb" if after.head.is_verb else "noun")
    else:
        yield f"then {after.tag[:2] if after.tag[0] in 'NRJ' else after.tag}"
    if any(child.index > last.index for child in verb.kids("dobj", "attr", "acomp", "oprd")):
        yield "object left out"
    if any(child.index > last.index for child in verb.kids("xcomp", "ccomp")):
        yield "complement left out"
    if last.after and last.after.dep == "prep" and last.after.head is verb and verb.kid("dobj"):
        yield "object then preposition"
    later = (word.lower for word in verb.kids("prep", "dative") if word.index > last.index)
    nearby = [after.lower] if after else []
    if any(f"{verb.lemma}:{word}" in NEEDED_PREPOSITIONS for word in (*later, *nearby)):
        yield "needed preposition left out"
    if phrase.head.lemma in RELATIONAL_NOUNS and after and not after.is_punctuation:
        yield "target needs its complement"
    if phrase.words[-1].index - phrase.words[0].index >= len(phrase.words):
        yield "target shares its head"
    if spell(phrase.words).count(" of ") and phrase.words[-1] is not phrase.head:
        yield "target with of"
