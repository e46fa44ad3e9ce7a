"""Evidence other than vectors that two of a collection's phrases name one concept."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from gistmap.lexicons import broader_synsets, wordnet_senses
from gistmap.selection._census import Census, Phrase

_CLEARLY_COMMONER = 3


def synonyms(census: Census) -> list[Mapping[str, Hashable]]:
    """For each kind of evidence, the thing that each key names."""
    phrases = census.phrases
    return [_respellings(phrases), _only_senses(phrases), _pleonasms(phrases), _surnames(phrases)]


def _respellings(phrases: Sequence[Phrase]) -> dict[str, Hashable]:
    """As "loss of memory" is of "memory loss", and "blood stream" of "bloodstream"."""
    things: dict[str, Hashable] = {}
    for phrase in phrases:
        head, _, tail = phrase.key.partition(" of ")
        things[phrase.key] = (tail.removeprefix("the ") + head).replace(" ", "")
    return things


def _only_senses(phrases: Sequence[Phrase]) -> dict[str, Hashable]:
    """WordNet's word is taken only for terms that have a single meaning."""
    things: dict[str, Hashable] = {}
    for phrase in phrases:
        senses = wordnet_senses(phrase.label)
        if len(senses) == 1 and senses[0].pos == "noun" and not phrase.label.isupper():
            things[phrase.key] = senses[0].synset
    return things


def _pleonasms(phrases: Sequence[Phrase]) -> dict[str, Hashable]:
    """As "stimulant drugs" is for "stimulants": the last word only says what the first one is."""
    labels = {phrase.key: phrase.label for phrase in phrases}
    things: dict[str, Hashable] = {}
    for phrase in phrases:
        name, _, kind = phrase.key.rpartition(" ")
        if name in labels and _is_always(labels[name], kind):
            things[name] = things[phrase.key] = name
    return things


def _is_always(name: str, kind: str) -> bool:
    senses = wordnet_senses(name)
    if not 0 < len(senses) <= 2:
        return False
    if kind == "molecule":
        return senses[0].category == "noun.substance"
    kinds = {sense.synset for sense in wordnet_senses(kind)[:1]}
    return any(not kinds.isdisjoint(broader_synsets(sense.synset)) for sense in senses)


def _surnames(phrases: Sequence[Phrase]) -> dict[str, Hashable]:
    """A person's last name means the full name, if one bearer is clearly the commonest."""
    names = {phrase.key for phrase in phrases if phrase.proper and " " not in phrase.key}
    bearers: dict[str, list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        *first, last = phrase.key.split()
        if first and last in names and phrase.label.istitle() and _is_personal(phrase.label):
            bearers[last].append(phrase)
    things: dict[str, Hashable] = {}
    for last, people in bearers.items():
        best, *others = sorted(people, key=lambda phrase: -phrase.count)
        if all(best.count >= _CLEARLY_COMMONER * other.count for other in others):
            things[last] = things[best.key] = last
    return things


def _is_personal(name: str) -> bool:
    """True of "Karl Lashley", "Emperor Nero" and "Typhoon Imbudo", and not of "South Korea"."""
    if senses := wordnet_senses(name):
        return senses[0].category == "noun.person"
    *first, last = map(wordnet_senses, name.split())
    return (not last and len(first) == 1) or all(
        not senses or any(sense.category == "noun.person" for sense in senses)
        for senses in (*first, last)
    )
