"""Reads a document sentence by sentence, and applies the rules to each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gistmap.extraction._aliases import find_aliases
from gistmap.extraction._clauses import find_clauses, noun_text, whole_parts
from gistmap.extraction._confidence import rate
from gistmap.extraction._links import clause_links
from gistmap.extraction._mentions import find_phrases, is_cited
from gistmap.extraction._nominals import belonging_links, description_links, find_descriptions
from gistmap.extraction._parser import Parser
from gistmap.extraction._passives import passive_links
from gistmap.extraction._repairs import repair
from gistmap.extraction._sources import Context, is_anaphor, sources_of
from gistmap.extraction._status import status_of
from gistmap.extraction._tree import Word
from gistmap.records import Link, Proposition, Sentence


class Extractor:
    """Open information extraction with the spaCy model in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._parser = Parser(folder)

    def extract(self, pieces: Sequence[Sequence[Sentence]]) -> list[list[Sentence]]:
        """Each piece with all that its sentences show. A result depends on its own piece alone."""
        # In capitals, every word would be taken for a name.
        texts = [
            s.text.lower() if s.heading and s.text.isupper() else s.text for p in pieces for s in p
        ]
        trees = iter(self._parser.parse(texts))
        contexts = ((piece, Context()) for piece in pieces)
        return [[analyse(s, next(trees), context) for s in piece] for piece, context in contexts]


def analyse(sentence: Sentence, words: Sequence[Word], context: Context) -> Sentence:
    """The sentence with all that its tree shows. Moves `context` on past it."""
    repair(words)
    found = (phrase.mention() for phrase in find_phrases(words))
    mentions = tuple(mention for mention in found if not is_cited(mention, sentence.text))
    sentence = replace(
        sentence,
        mentions=mentions,
        propositions=()
        if sentence.heading
        else tuple(_propositions(sentence.text, words, context)),
        aliases=tuple(find_aliases(sentence.text, mentions)),
    )
    context.advance(sentence, words)
    return sentence


def _propositions(text: str, words: Sequence[Word], context: Context) -> Iterator[Proposition]:
    for clause in find_clauses(words):
        sources = sources_of(clause.subject, clause.verb, context)
        if defined := clause.defines:
            sources += [
                replace(source, cues=(*source.cues, "source defined"))
                for source in sources_of(defined, None, context)
            ]
        status = status_of(clause.verb)
        links = _ranked([*clause_links(clause, sources), *passive_links(clause)], text)
        if status == "fact" and not (sources or links) and is_anaphor(clause.subject):
            status = "unresolved"
        for subject, relation, rest in whole_parts(clause):
            if rest:
                yield Proposition(subject, relation, rest, status, links)
    for found in find_descriptions(words):
        links = _ranked(description_links(found), text)
        if links or found.construction == "apposition":
            thing, kind = noun_text(found.thing, found.kind), noun_text(found.kind, found.thing)
            yield Proposition(thing, "is", kind, status_of(found.marker), links)
    for link in _ranked(belonging_links(words), text):
        marker = next(word for word in words if word.start == link.span[0])
        yield Proposition(
            link.source.label, link.label, link.target.label, status_of(marker), (link,)
        )


def _ranked(links: Iterable[Link], text: str) -> tuple[Link, ...]:
    rated = (rate(link, text) for link in links if not is_cited(link.source, text))
    return tuple(sorted(rated, key=lambda link: -link.confidence))
