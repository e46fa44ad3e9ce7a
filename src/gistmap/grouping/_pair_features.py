"""Five measures of how alike two phrases are, each taken for a block of pairs at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import snowballstemmer
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from gistmap.english.lemmas import lemma_key
from gistmap.grouping._kernels import Floats
from gistmap.lexicons import WordNet

Feature = Callable[[slice, slice], Floats]
"""From two runs of phrases to their (rows, columns) similarities, which are at most 1."""

BLOCK_ROWS = 256
MAX_CHARACTERS = 256  # Edit distance is quadratic in length.
LSA_RANK = 100
LSA_ROUNDS = 5


def pair_features(
    phrases: Sequence[str], vectors: Floats, wordnet: WordNet | None
) -> dict[str, Feature]:
    """The features of n phrases and their (n, k) unit rows; without `wordnet`, only the cosine."""
    if wordnet is None:
        return {"cosine": _products(vectors)}
    texts = [phrase[:MAX_CHARACTERS].lower() for phrase in phrases]
    words = [lemma_key(text).split() for text in texts]
    stems = _incidence(list(map(snowballstemmer.stemmer("english").stemWords, words)))
    return {
        "cosine": _products(vectors),
        "edit": _edit_similarity(texts),
        "stems": _jaccard(stems),
        "wordnet": _wordnet_similarity(words, wordnet),
        "lsa": _products(_latent_vectors(stems)),
    }


def blocks(n: int) -> Iterator[tuple[slice, slice]]:
    """Bands of rows with their columns from the diagonal on, which cover all pairs of n items."""
    for start in range(0, n, BLOCK_ROWS):
        yield slice(start, min(start + BLOCK_ROWS, n)), slice(start, n)


def _products(vectors: Floats) -> Feature:
    return lambda rows, columns: vectors[rows] @ vectors[columns].T


def _edit_similarity(texts: list[str]) -> Feature:
    """One less the Levenshtein distance as a share of the longer text."""
    return lambda rows, columns: cdist(
        texts[rows], texts[columns], scorer=Levenshtein.normalized_similarity, dtype=np.float32
    )


def _jaccard(sets: csr_array) -> Feature:
    sizes = sets.sum(axis=1)

    def feature(rows: slice, columns: slice) -> Floats:
        shared = (sets[rows] @ sets[columns].T).toarray()
        ratios: Floats = shared / np.maximum(sizes[rows, None] + sizes[columns] - shared, 1)
        return ratios

    return feature


def _wordnet_similarity(words: list[list[str]], wordnet: WordNet) -> Feature:
    """How well each word is matched in the other phrase, averaged over either phrase's words.

    A word scores 1 for itself or a synonym, and ½ for a word one link away. Phrases that are
    synonyms as wholes score 1.
    """
    vocabulary = _vocabulary(words)
    holds = _incidence(words)
    meanings = _meanings(vocabulary, wordnet)
    offered = holds @ meanings
    same = (holds + offered @ meanings.T).sign()
    near = (same + offered @ _neighbours(wordnet) @ meanings.T).sign()
    matches = (same + near) / np.float32(2)
    shares = (holds / np.maximum(holds.sum(axis=1), 1)[:, None]).tocsr().astype(np.float32)
    wholes = _meanings(map(" ".join, words), wordnet)
    synonyms = (wholes @ wholes.T).sign()

    def feature(rows: slice, columns: slice) -> Floats:
        both_ways = matches[rows] @ shares[columns].T + shares[rows] @ matches[columns].T
        scores: Floats = (both_ways / np.float32(2)).maximum(synonyms[rows, columns]).toarray()
        return scores

    return feature


def _meanings(terms: Iterable[str], wordnet: WordNet) -> csr_array:
    """(terms, synsets): which term has which meaning."""
    synsets = [[sense.synset for sense in wordnet.senses(term)] for term in terms]
    return _ones(synsets, len(wordnet.synset_categories))


def _neighbours(wordnet: WordNet) -> csr_array:
    """(synsets, synsets): broader, narrower, similar, or named by related words."""
    related = wordnet.sense_synsets[np.vstack([wordnet.derivation_links, wordnet.pertainym_links])]
    links = np.vstack([wordnet.hypernym_links, wordnet.similar_links, related])
    n = len(wordnet.synset_categories)
    one_way = csr_array((np.ones(len(links), np.float32), tuple(links.T)), shape=(n, n))
    return one_way + one_way.T


def _latent_vectors(stems: csr_array) -> Floats:
    """Latent semantic analysis with each phrase as a document: (n, at most `LSA_RANK`) unit rows.

    Subspace iteration from a fixed start repeats exactly, even where singular values are equal,
    as many are for texts this short.
    """
    n, width = stems.shape
    weighted = (stems * np.log1p(n / stems.sum(axis=0))).tocsr()
    basis = np.random.default_rng(0).standard_normal((width, min(LSA_RANK, n, width)))
    for _ in range(LSA_ROUNDS):
        basis = np.linalg.qr(weighted.T @ (weighted @ basis)).Q
    latent = weighted @ basis
    lengths = np.linalg.norm(latent, axis=1, keepdims=True)
    return np.asarray(latent / np.where(lengths, lengths, 1), np.float32)


def _vocabulary(words: list[list[str]]) -> list[str]:
    return sorted({word for phrase in words for word in phrase})


def _incidence(words: list[list[str]]) -> csr_array:
    """(phrases, vocabulary): which phrase holds which word."""
    numbers = {word: number for number, word in enumerate(_vocabulary(words))}
    return _ones([sorted({numbers[word] for word in phrase}) for phrase in words], len(numbers))


def _ones(columns: list[list[int]], width: int) -> csr_array:
    """A matrix with ones in the columns listed for each row."""
    indices = np.array([column for row in columns for column in row], np.int64)
    starts = np.cumsum([0, *map(len, columns)])
    return csr_array((np.ones(len(indices), np.float32), indices, starts), (len(columns), width))
