"""WordNet as a lexicon: three layers of neighbours, and opposites."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from gistmap.lexicons._layers import Layer, Lexicon, Pairs, distinct_pairs
from gistmap.lexicons._wordnet import Numbers, WordNet, load_wordnet


@cache
def wordnet_lexicon() -> Lexicon:
    """The layers, finest first, with weights chosen on SimVerb and MTurk-771.

    - `first-senses`: terms whose commonest sense, in some part of speech, is the same.
    - `synonyms`: terms that share any sense.
    - `related`: broader and narrower terms, similar adjectives and derived forms.

    Opposites extend to the synonyms on both sides: WordNet opposes "big" to "little" only, and
    here it opposes "small" too. Terms keep their case, so "Turkey" is no bird to a cased table.
    """
    wordnet = load_wordnet()
    spellings = zip(wordnet.sense_spellings, wordnet.sense_lemmas.tolist(), strict=True)
    numbers: dict[str, int] = {}
    sense_terms = np.array(
        [
            numbers.setdefault(own or wordnet.lemmas[lemma], len(numbers))
            for own, lemma in spellings
        ],
        np.int32,
    )
    terms = tuple(numbers)
    members = np.column_stack([wordnet.sense_synsets, sense_terms])

    close_synsets = np.concatenate([wordnet.hypernym_links, wordnet.similar_links])
    related = np.concatenate(
        [_between_members(close_synsets, members), sense_terms[wordnet.derivation_links]]
    )
    opposed = _between_members(wordnet.sense_synsets[wordnet.antonym_links], members)
    first = members[_is_first_sense(wordnet)]
    layers = (
        Layer("wordnet:first-senses", terms, classes=_shared(first), synonyms=True, weight=0.5),
        Layer("wordnet:synonyms", terms, classes=_shared(members), synonyms=True, weight=0.5),
        Layer("wordnet:related", terms, links=_mutual(related), weight=1.0),
    )
    return Lexicon("wordnet", layers, Layer("wordnet:antonyms", terms, links=_mutual(opposed)))


def _is_first_sense(wordnet: WordNet) -> NDArray[np.bool_]:
    _, parts = np.unique([name.split(".")[0] for name in wordnet.categories], return_inverse=True)
    sense_parts = parts[wordnet.synset_categories[wordnet.sense_synsets]]
    changes = np.diff([wordnet.sense_lemmas, sense_parts], prepend=-1)
    return np.asarray(changes.any(axis=0))


def _between_members(links: Numbers, members: Pairs) -> Pairs:
    """For each link between synsets, every term of the one with every term of the other."""
    synsets, by_synset = distinct_pairs(members).T
    sizes = np.bincount(synsets)
    starts = sizes.cumsum() - sizes
    counts = sizes[links].prod(axis=1)
    left, right = links.repeat(counts, axis=0).T
    place = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    i, j = np.divmod(place, sizes[right])
    return np.column_stack([by_synset[starts[left] + i], by_synset[starts[right] + j]])


def _shared(members: Pairs) -> Pairs:
    """Without the classes of one term, which make no neighbours."""
    members = distinct_pairs(members)
    shared: Pairs = members[np.bincount(members[:, 0])[members[:, 0]] > 1]
    return shared


def _mutual(links: Pairs) -> Pairs:
    links = links[links[:, 0] != links[:, 1]]
    return distinct_pairs(np.concatenate([links, links[:, ::-1]]))
