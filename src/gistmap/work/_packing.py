"""Results as plain bytes, for the cache and the network."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import msgpack

from gistmap.reading import Part
from gistmap.records import Link, Mention, Passage, Proposition, Sentence


def pack_parts(parts: Iterable[Part]) -> bytes:
    return _pack(
        [
            ([(p.text, p.page, p.heading) for p in x.passages], x.reason, x.name, x.note)
            for x in parts
        ]
    )


def unpack_parts(data: bytes) -> list[Part]:
    return [Part(tuple(Passage(*p) for p in passages), *rest) for passages, *rest in _unpack(data)]


def pack_sentences(sentences: Iterable[Sentence]) -> bytes:
    """The cues of links are left out: only training needs them."""
    return _pack([_flatten(sentence) for sentence in sentences])


def unpack_sentences(data: bytes) -> list[Sentence]:
    return [_rebuild(*sentence) for sentence in _unpack(data)]


def _flatten(sentence: Sentence) -> tuple[Any, ...]:
    """Each mention is stored once, and referred to by its number."""
    numbers: dict[Mention, int] = {}

    def number(mention: Mention) -> int:
        return numbers.setdefault(mention, len(numbers))

    def link(x: Link) -> tuple[Any, ...]:
        return (
            number(x.source),
            x.label,
            number(x.target),
            x.span,
            x.present,
            x.carried,
            x.confidence,
        )

    own = [number(mention) for mention in sentence.mentions]
    clauses = [
        (p.subject, p.relation, p.object, p.status, [link(x) for x in p.links])
        for p in sentence.propositions
    ]
    mentions = [
        (m.label, m.determiner, m.span, m.plural, m.proper, m.subject, m.defined) for m in numbers
    ]
    return sentence.text, sentence.page, sentence.heading, mentions, own, clauses, sentence.aliases


def _rebuild(
    text: str,
    page: int | None,
    heading: bool,
    stored: Sequence[Any],
    own: Sequence[int],
    clauses: Sequence[Any],
    aliases: tuple[tuple[str, str], ...],
) -> Sentence:
    mentions = [
        Mention(sys.intern(label), span, plural, proper, sys.intern(determiner), subject, defined)
        for label, determiner, span, plural, proper, subject, defined in stored
    ]

    def link(source: int, label: str, target: int, *rest: Any) -> Link:
        span, present, carried, confidence = rest
        return Link(
            mentions[source], label, mentions[target], span, present, carried, (), confidence
        )

    propositions = [
        Proposition(subject, relation, rest, status, tuple([link(*x) for x in links]))
        for subject, relation, rest, status, links in clauses
    ]
    own_mentions = tuple([mentions[number] for number in own])
    return Sentence(text, page, heading, own_mentions, tuple(propositions), aliases)


def _pack(value: Any) -> bytes:
    return bytes(msgpack.packb(value, unicode_errors="surrogatepass"))


def _unpack(data: bytes) -> Any:
    return msgpack.unpackb(data, use_list=False, unicode_errors="surrogatepass")
