"""Any number of distinct phrases: real ones, combinations of them, and variants of both.

The real ones are the mentions in DATA/grouping/*.tsv and WordNet's nouns. A short list is the head
of a longer one, so sizes can be compared.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordfreq import word_frequency

from gistmap.lexicons import load_wordnet

VOCABULARY = 30_000
"""The words of the real phrases, before variants add their plurals."""

LINKS = ("of", "of", "for", "in", "and", "on", "with")


def make_phrases(n: int, data: Path) -> list[str]:
    """The first `n` distinct phrases of one seeded stream."""
    phrases: dict[str, None] = {}
    stream = _stream(Path(data), random.Random(0))
    while len(phrases) < n:
        phrases[next(stream)] = None
    return list(phrases)


def _stream(data: Path, rng: random.Random) -> Iterator[str]:
    """Concepts without end, each followed by 0.67 variants on average."""
    mentions = _mentions(data)
    nouns, adjectives = _synonyms("noun"), _synonyms("adj")
    known = _vocabulary(mentions, [*nouns, *adjectives])

    def usable(terms: list[str]) -> list[str]:
        return [term for term in terms if known.issuperset(term.split())]

    real = mentions + usable([*nouns])
    short = [phrase for phrase in real if phrase.count(" ") < 2]
    modifiers = usable([*adjectives])
    synonyms = {word: usable(others) for word, others in (adjectives | nouns).items()}

    def concept() -> str:
        match rng.randrange(5):
            case 0 | 1:
                return rng.choice(real)
            case 2:
                return f"{rng.choice(modifiers)} {rng.choice(short)}"
            case 3:
                return f"{rng.choice(short)} {rng.choice(short)}"
            case _:
                return f"{rng.choice(short)} {rng.choice(LINKS)} {rng.choice(short)}"

    def variant(phrase: str) -> str:
        words = phrase.split()
        match rng.randrange(6):
            case 0:
                return f"{rng.choice(('the', 'a'))} {phrase}"
            case 1:
                return phrase.title() if phrase.islower() else phrase.lower()
            case 2 if word_frequency(words[-1] + "s", "en") > 1e-6:
                return phrase + "s"
            case 3 if len(words) == 2:
                return f"{words[1]} of {words[0]}"
            case 4:
                return f"{rng.choice(modifiers)} {phrase}"
            case _:
                place = rng.randrange(len(words))
                words[place] = rng.choice(synonyms.get(words[place]) or [words[place]])
                return " ".join(words)

    while True:
        yield (phrase := concept())
        while rng.random() < 0.4:
            yield variant(phrase)


def _mentions(data: Path) -> list[str]:
    paths = sorted((data / "grouping").glob("*.tsv"))
    if not paths:
        raise SystemExit(f"There is no .tsv file in {data / 'grouping'}.")
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()[1:]]
    return sorted({" ".join(line.split("\t")[1].split()) for line in lines} - {""})


def _synonyms(pos: str) -> dict[str, list[str]]:
    """Each of WordNet's terms of one part of speech, and the others that share its first sense."""
    wordnet, members = load_wordnet(), defaultdict(list)
    wanted = [category.startswith(pos) for category in wordnet.categories]
    categories = wordnet.synset_categories.tolist()
    first: dict[str, int] = {}
    senses = zip(wordnet.sense_lemmas.tolist(), wordnet.sense_synsets.tolist(), strict=True)
    for lemma, synset in senses:
        if wanted[categories[synset]]:
            members[synset].append(wordnet.lemmas[lemma])
            first.setdefault(wordnet.lemmas[lemma], synset)
    return {term: [t for t in members[synset] if t != term] for term, synset in first.items()}


def _vocabulary(mentions: list[str], terms: list[str]) -> set[str]:
    """The mentions' words, topped up with the commonest words of `terms`."""
    known = {word for mention in mentions for word in mention.lower().split()}
    others = {word for term in terms for word in term.split() if word.isalpha()} - known
    ranked = sorted(others, key=lambda word: (-word_frequency(word, "en"), word))
    return known.union(ranked[: max(0, VOCABULARY - len(known))])
