"""Words a pair of concepts: picks one of their statements, and makes its label agree with both."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gistmap.english.inflection import conjugate
from gistmap.english.lemmas import lemma_key
from gistmap.selection._census import Phrase
from gistmap.selection._graph import ConceptGraph, Pair, Statement

_LEADING_ADVERBS = re.compile(
    r"(?:(?:\w{3,}(?<!pp|ip)ly|often|always|never|sometimes|only|seldom|almost|most|thereby) )*"
)
_COPULA = re.compile(r"((?:is|are|was|were)(?: not)?)(?: (?:an?|the))?")
_COPULA_WITH_NOUN = re.compile(
    r"(?:is|was) (?:an?|one) (?!(?:type|kind|form) of$)\w|(?:are|were) (?:\S+ ){0,3}\w+s "
)
_COUNTS_THE_TARGET = re.compile(
    r" (?:as|into|first|last|only|most|\w+est"
    r"|an?|one|each|every|another|per|all|two|three|four|five|many|few|several|both|other|\d+)"
    r"(?: (?!(?:of|in|to|for|on|with|from|by|into)\b)[\w-]+){0,2}$"
)
_MISMATCH = 0.3
_ECHO = 0.7  # "Values / vary from culture to / culture".
_RENUMBERED = 0.9
_REPETITION = 0.3

_key = lru_cache(maxsize=1 << 16)(lemma_key)  # Labels recur, and each is looked at several times.


@dataclass(frozen=True, slots=True)
class Wording:
    """A label from `source` to `target`, the statements behind it, and its quality up to 1.

    One with no statement is implied.
    """

    source: int
    target: int
    label: str
    quality: float
    statements: Sequence[Statement] = ()


def wordings_of(graph: ConceptGraph, pair: Pair) -> list[Wording]:
    """Its labels, the best first. Statements that say the same thing vouch for each other."""
    alike: dict[tuple[int, str], list[tuple[float, str, Statement]]] = defaultdict(list)
    for statement in graph.statements[pair]:
        source, target = (graph.members[end][0] for end in (statement.source, statement.target))
        label, fit = _agreeing(statement, source, target)
        alike[statement.source, _key(label)].append(
            (fit * statement.link.confidence, label, statement)
        )
    return sorted(map(_combine, alike.values()), key=lambda wording: -wording.quality)


def _combine(found: list[tuple[float, str, Statement]]) -> Wording:
    found.sort(key=lambda item: -item[0])
    distinct: dict[tuple[int, str], tuple[float, str, Statement]] = {}
    for item in found:
        distinct.setdefault((item[2].document, item[2].sentence.text), item)
    (quality, label, best), *others = distinct.values()
    for confidence, _, _ in others[:3]:
        quality += (1 - quality) * _REPETITION * confidence
    statements = [statement for _, _, statement in distinct.values()]
    return Wording(best.source, best.target, label, quality, statements)


def _agreeing(statement: Statement, source: Phrase, target: Phrase) -> tuple[str, float]:
    """The label as it reads between these spellings, and how well the change is likely to go."""
    link = statement.link
    label, fit = link.label, 1.0
    if link.present and link.source.plural != source.plural:
        adverbs = _LEADING_ADVERBS.match(label)
        start = adverbs.end() if adverbs else 0
        verb, space, rest = label[start:].partition(" ")
        label = label[:start] + conjugate(verb, source.plural) + space + rest
        if re.search(r"\b(?:its|their)\b", label) or _COPULA_WITH_NOUN.match(link.label):
            fit = _MISMATCH
    if any(f" {end.key} " in f" {_key(label)} " for end in (source, target)):
        fit *= _ECHO
    changed = link.target.plural != target.plural
    if copula := _COPULA.fullmatch(label):
        label = _copula(copula[1], label, source, target, link.target.plural)
        return label, fit * (_RENUMBERED**2 if changed else 1)
    if changed:
        fit *= _MISMATCH if _COUNTS_THE_TARGET.search(label) else _RENUMBERED
    return label, fit


def _copula(verb: str, label: str, source: Phrase, target: Phrase, was_plural: bool) -> str:
    if target.plural:
        return verb if source.plural else f"{verb} one of the"
    if was_plural or label.endswith((" a", " an")):
        if source.plural:
            return f"{verb} a kind of"
        return f"{verb} {'an' if target.label[0].lower() in 'aeiou' else 'a'}"
    return label
