"""Turns "we apply hashing to vectors" round, since the concepts are not in its subject."""

from collections.abc import Iterator

from gistmap.english.inflection import conjugate
from gistmap.extraction._clauses import Clause
from gistmap.extraction._links import can_be_label, without_determiner
from gistmap.extraction._morphology import past_participle
from gistmap.extraction._sources import Context, sources_of
from gistmap.extraction._targets import LONGEST_LABEL, targets_of
from gistmap.extraction._tree import span_of, spell
from gistmap.records import Link

_ANYONE = ("we", "you", "one", "people", "researchers", "scientists", "authors", "doctors")
_NO_PASSIVE = ("be", "have", "get", "become", "want", "like", "do", "let", "feel", "spend", "call")


def passive_links(clause: Clause) -> Iterator[Link]:
    verb, thing = clause.verb, clause.verb.kid("dobj")
    anyone = clause.subject.lower in _ANYONE and not clause.subject.children
    if not anyone or thing is None or verb.lemma in _NO_PASSIVE or verb.kid("prt", "neg"):
        return
    modals = [word.lower for word in clause.predicate if word.tag == "MD"]
    past = verb.tag in ("VBD", "VBN")
    if past and verb.lower == verb.lemma:
        return  # An irregular form that we cannot trace to its verb.
    for target in targets_of(verb):
        way = [word for word in without_determiner(target, clause) if word.index > thing.index]
        if not way or way[0].tag not in ("IN", "TO") or way[0].lower == "of":
            continue
        if not can_be_label(way) or len(way) + 2 > LONGEST_LABEL:
            continue
        origin = ("passive", f"passive of {clause.subject.lower}", f"passive {way[0].lower}")
        cues = (*origin, f"says {verb.lemma}", f"label of {len(way) + 2}", *target.cues)
        for source in sources_of(thing, way[0], Context()):
            be = conjugate("was" if past else "is", source.mention.plural)
            lead = [*modals, "be"] if modals else [be]
            label = " ".join([*lead, past_participle(verb.lemma), spell(way)])
            yield Link(
                source.mention,
                label,
                target.phrase.mention(),
                span_of([verb]),
                present=not modals,
                cues=cues + source.cues,
            )
