"""Turns a clause into the short forms that a map could show."""

import re
from collections.abc import Iterator, Sequence

from gistmap.english.inflection import conjugate
from gistmap.extraction._clauses import Clause
from gistmap.extraction._mentions import base_phrases, naming_complement
from gistmap.extraction._morphology import can_be_verb
from gistmap.extraction._sources import Source
from gistmap.extraction._targets import LONGEST_LABEL, Target, is_idle, targets_of
from gistmap.extraction._tree import Word, span_of, spell
from gistmap.extraction._vocabulary import (
    DEMONSTRATIVES,
    NARROWING_WORDS,
    NEGATIONS,
    VAGUE_ADJECTIVES,
)
from gistmap.records import Link

_ARTICLES = ("a", "an", "the")
_POSSESSIVES = ("its", "their", "his", "her", "our", "your", "my")
_POINTING = NARROWING_WORDS | DEMONSTRATIVES
_UNCLEAR = ("it", "them", "him", "this", "these", "those", "what", "such", "following", "either")
_DEFINING = ("be", "refer", "mean", "define")
_FILLERS = ("various", "several", "many", "numerous", "specific", "particular", "multiple")
_CONTRACTIONS = {"n't": "not", "ca": "can", "wo": "will", "'s": "is", "'re": "are", "'ll": "will"}


def clause_links(clause: Clause, sources: Sequence[Source]) -> Iterator[Link]:
    if not sources or naming_complement(clause.verb) or not _is_well_formed(clause):
        return
    predicate = [word for word in clause.predicate if not is_idle(word)]
    context = tuple(_context(clause))
    for target in _targets(clause):
        way = without_determiner(target, clause)
        if not can_be_label(way):
            continue
        for source in sources:
            lead, present = _lead(clause, predicate, source.mention.plural)
            label = " ".join([*lead, *spell(way).split()])
            label = re.sub(r"\bcan not\b", "cannot", re.sub(r"n['’]t\b", "not", label))
            if label.count(" ") < LONGEST_LABEL:
                wording = _wording(clause, predicate, way, target, label)
                yield Link(
                    source.mention,
                    label,
                    target.phrase.mention(),
                    span_of([*predicate[len(clause.shared) :], *_adjacent(clause.verb, way)]),
                    present,
                    source.carried,
                    (*context, *source.cues, *target.cues, *wording),
                )


def _is_well_formed(clause: Clause) -> bool:
    """Whether the verb has a form that its construction allows. If not, the parse is wrong."""
    verb, first = clause.verb, _first_verb(clause.predicate)
    if verb.lemma == verb.lower and not can_be_verb(verb.lemma):
        return verb.tag in ("VBD", "VBN") and "-" not in verb.text
    if verb.lemma == "be" and verb.kid("xcomp", "ccomp") and not verb.kid("attr", "acomp"):
        return False
    if verb.kid("attr") and clause.subject.kid("conj") and not clause.subject.tag.startswith("NNS"):
        return False  # "Wundt and James were two founders".
    if verb.tag == "VBN" and [w.tag for w in clause.predicate if w.dep.startswith("aux")] == ["MD"]:
        return False
    if clause.construction in ("participle", "adverbial"):
        return verb.tag == "VBG" or (verb.tag == "VBN" and not verb.kid("dobj"))
    return clause.is_finite and first.tag not in ("VBN", "VBG")


def _first_verb(predicate: Sequence[Word]) -> Word:
    return next(word for word in predicate if word.is_verb or word.tag == "MD")


def _targets(clause: Clause) -> Iterator[Target]:
    if clause.gap is None:
        return targets_of(clause.verb)
    return (Target(phrase, (), ()) for phrase in base_phrases(clause.gap))


def _adjacent(verb: Word, way: Sequence[Word]) -> list[Word]:
    """The part of the way that follows the verb without a break, and so can be highlighted."""
    return [word for at, word in enumerate(way, 1) if 0 < word.index - verb.index <= at + 2]


def without_determiner(target: Target, clause: Clause) -> Sequence[Word]:
    """Concepts go without articles, but for the "a" of "is a"."""
    way = target.way
    is_a = clause.verb.lemma == "be" and len(way) == 1
    if target.phrase.head.tag == "NNS" and way and way[-1].lower in _FILLERS:
        way = way[:-1]
    if way and way[-1].lower in _ARTICLES + _POSSESSIVES and not is_a:
        way = way[:-1]
    return way[:-1] if way and way[-1].lower == "both" else way


def can_be_label(way: Sequence[Word]) -> bool:
    return not any(
        (word.is_punctuation and word.tag != "POS")
        or (word.lower, word.dep) == ("that", "mark")
        or word.lower in _UNCLEAR
        for word in way
    ) and not (way and _dangles(way[-1]))


def _dangles(last: Word) -> bool:
    modifies_target = last.dep == "advmod" and last.head.index > last.index
    return modifies_target or last.tag == "CC" or last.lemma in ("do", "that", "one")


def _lead(clause: Clause, predicate: Sequence[Word], plural: bool) -> tuple[list[str], bool]:
    """The predicate as a finite verb, and whether that verb is in the present tense."""
    words = [_CONTRACTIONS.get(word.lower, word.lower) for word in predicate]
    if clause.is_finite:
        first = _first_verb(predicate)
        present = first.tag in ("VBZ", "VBP", "VB") or first.lower in ("was", "were")
        if present and (clause.subject.kid("conj") or clause.construction == "relative"):
            at = predicate.index(first)
            words[at] = conjugate(words[at], plural)
        return words, present
    past = any(word.tag == "VBD" and word.head is word for word in clause.verb.sentence)
    if past or clause.verb.tag != "VBG":
        return [conjugate("was" if past else "is", plural), *words], True
    return [*words[:-1], conjugate(clause.verb.lemma, plural)], True


def _context(clause: Clause) -> Iterator[str]:
    """How the clause sits in its sentence."""
    verb = clause.verb
    yield clause.construction
    if verb.dep == "conj":
        yield "verb coordinated"
    if clause.construction == "main":
        yield f"verb {verb.first_conjunct.dep}"
    elif clause.construction in ("relative", "participle"):
        opening = verb.first_conjunct.first.before
        yield f"{clause.construction} {'aside' if opening and opening.text == ',' else 'narrows'}"
        if verb.first_conjunct.first.index - clause.subject.index > 2:
            yield "antecedent far"
        if clause.subject.dep == "pobj" and not clause.subject.head.head.is_verb:
            yield "antecedent inside phrase"
    if clause.construction == "participle":
        yield f"participle {verb.tag}"
    for child in verb.first_conjunct.children:
        if child.index < clause.subject.index and child.dep in ("prep", "advcl"):
            opener = child.first.lower
            idle = opener in ("for", "in") and child.last.index - child.index == 1
            narrows = any(word.lower in _POINTING for word in child.subtree())
            yield "opens idly" if idle else f"opens with {child.dep}{' narrowly' * narrows}"
    if marker := verb.first_conjunct.kid("mark"):
        yield f"follows {marker.lower}"
    if verb.lemma == "be" and clause.subject.kid("conj"):
        yield "joint subject of be"
    if any(child.first.lower == "when" for child in verb.kids("advcl")):
        yield "holds when"
    if any(word.lower in ("you", "your", "i", "my", "me") for word in verb.sentence):
        yield "sentence personal"
    if any(word.text in '"“”' for word in verb.sentence):
        yield "sentence quotes"
    if any(word.lower in ("example", "instance") for word in verb.sentence[:3]):
        yield "sentence gives example"
    if len(verb.sentence) > 35:
        yield "sentence long"


def _wording(
    clause: Clause, predicate: Sequence[Word], way: Sequence[Word], target: Target, label: str
) -> Iterator[str]:
    """What the label itself is like."""
    verb, noun = clause.verb, target.phrase.head
    yield f"label of {label.count(' ') + 1}"
    yield f"says {verb.lemma}"
    tense = predicate[0].lower if predicate[0].tag == "MD" else predicate[0].tag
    yield f"tense {tense}"
    if tense == "VBD" and not clause.subject.tag.startswith("NNP"):
        yield "past of a common noun"
    yield f"target {noun.first_conjunct.dep}"
    if noun.tag.startswith("NNP"):
        yield "target proper"
    if "target listed" in target.cues and len(way) > 1:
        yield "list after a long way"
    if not {"then end", "then pause"} & set(target.cues):
        definite = any(word.lower == "the" for word in noun.kids("det"))
        yield f"cut after {'a definite' if definite else 'an indefinite'} target"
        yield f"cut after {'a copula' if verb.lemma in _DEFINING else noun.first_conjunct.dep}"
        if noun.kid("relcl", "acl", "prep"):
            yield f"cut before the {'own' if way else 'object'} {noun.children[-1].dep}"
    if any(word.lower in VAGUE_ADJECTIVES for word in way):
        yield "label is vague"
    if way:
        yield f"label ends {way[-1].lower if way[-1].tag in ('IN', 'TO') else way[-1].tag}"
    if any(word.lower in NEGATIONS for word in (*predicate, *way)):
        yield "label denies"
    if any(word.tag in ("PRP", "PRP$") for word in way):
        yield "label has pronoun"
    if any(word.lower == "the" for word in way):
        yield "label has the"
    if any(word.is_verb for word in way):
        yield "label has second verb"
    if sum(word.tag in ("IN", "TO") for word in way) > 1:
        yield "label has two prepositions"
    if any(word.lower in NARROWING_WORDS for word in way):
        yield "label points elsewhere"
    if any(word.tag == "CD" for word in way):
        yield "label has number"
    if any(word.lower in DEMONSTRATIVES for word in noun.kids("det")):
        yield "target demonstrative"
    if determiner := noun.kid("det", "poss"):
        yield "target after " + (determiner.lower if determiner.dep == "det" else determiner.tag)
    if verb.lemma == "be" and all(word.head is noun or word.dep == "neg" for word in way):
        yield "bare copula"
