"""Pairs acronyms with their expansions. Initials alone are wrong far more often than right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gistmap.english.acronyms import defined_acronyms, initials
from gistmap.english.lemmas import lemma_key
from gistmap.grouping._distinct import Distinct
from gistmap.grouping._kernels import Floats

AGREEMENT = 0.5
"""The cosine at which vectors are taken to agree that an acronym means its only candidate."""

_LONGEST = 8
_EVERYDAY_ZIPF = 4.5


def definitions_in(phrases: Iterable[str]) -> Iterator[tuple[str, str]]:
    """From "body mass index (BMI)", the expansion paired with the acronym and with the whole."""
    for phrase in phrases:
        if phrase.endswith(")"):
            for long, short in defined_acronyms(phrase):
                if lemma_key(f"{long} {short}") == lemma_key(phrase):
                    yield from [(long, short), (long, phrase)]


def defined_names(definitions: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From each defined key to its expansion's. A name that is defined in two ways has neither."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for long, short in definitions:
        meanings[lemma_key(short)].add(lemma_key(long))
    names: dict[str, str] = {}
    for short, (long, *others) in meanings.items():
        if not others:
            names |= {long: long, short: long}
    return names


def guessed_pairs(distinct: Distinct, vectors: Floats) -> Iterator[tuple[int, int]]:
    """Each acronym that has just one candidate in its scope, if the vectors agree."""
    scopes = distinct.scopes.tolist()
    acronyms = {
        (scopes[entry], key.lower()): entry
        for entry, key in enumerate(distinct.keys)
        if 1 < len(key) <= _LONGEST and key.isalpha() and _may_be_acronym(distinct.spellings[entry])
    }
    candidates: dict[int, list[int]] = defaultdict(list)
    for entry, key in enumerate(distinct.keys if acronyms else ()):
        for letters in initials(key):
            if (acronym := acronyms.get((scopes[entry], letters))) is not None:
                candidates[acronym].append(entry)
    for acronym, (entry, *others) in sorted(candidates.items()):
        a, b = vectors[acronym], vectors[entry]
        if not others and a @ b > AGREEMENT * ((a @ a) * (b @ b)) ** 0.5:
            yield entry, acronym


def _may_be_acronym(spelling: str) -> bool:
    """Lists are often in lower case, so only an everyday word needs capitals to count."""
    from wordfreq import get_frequency_dict

    word = spelling.split()[-1]
    frequency = get_frequency_dict("en", "small").get(word.lower(), 0)
    return word.isupper() or frequency < 10 ** (_EVERYDAY_ZIPF - 9)
