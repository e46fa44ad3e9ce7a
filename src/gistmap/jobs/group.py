"""`gistmap.group`: rows of text in, a group for each row out."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gistmap.errors import InputError, UsageError
from gistmap.grouper import Grouper, Lexicons
from gistmap.grouping import Distinct, Grouping, first_of_each, gather, identifier_names, in_words
from gistmap.progress import Progress, silent
from gistmap.records import StrPath
from gistmap.storage import Cache
from gistmap.support.memory import collector_paused
from gistmap.vectors import Source, open_encoder


@collector_paused()
def group(
    phrases: Iterable[str],
    *,
    method: str = "lsh-link",
    threshold: float | None = None,
    vectors: Source | None = None,
    embeddings: ArrayLike | None = None,
    within: Iterable[Hashable] | None = None,
    thesaurus: Lexicons = (),
    fitting: bool = True,
    guards: bool = True,
    corrections: StrPath | None = None,
    cache: bool = True,
    progress: Progress = silent,
    **parameters: Any,
) -> Grouping:
    """Merge the phrases that mean the same thing. Equal lemmas always merge.

    Args:
        method: "lsh-link", or one of the paper's: "lsh-cw", "lsh", "pairwise", "pairwise-cosine"
            and "lemma".
        threshold: The least cosine at which phrases merge; for "pairwise", the least probability.
        vectors: "phrases", "words", word vectors, or an ONNX encoder's hub name or folder.
        embeddings: A ready vector for each phrase, instead of `vectors`.
        within: A value for each phrase. Only phrases with equal values merge.
        thesaurus: Lexicons whose synonyms merge, and to which the vectors are fitted.
        fitting: Whether vectors are fitted, to WordNet and the thesaurus. `embeddings` never are.
        guards: Whether "lsh-link" keeps numbers, opposites and names apart, and joins acronyms.
        corrections: A table of rules that win over all of this. A dropped group's label is "".
        cache: Whether the built-in encoders remember their vectors for another run.
        parameters: `recall` for "lsh-link"; `bits`, `permutations`, `window` and `rounds` for
            "lsh-cw"; `bits` for "lsh"; `seed` and `threads` for all three.
    """
    if vectors is not None and embeddings is not None:
        raise UsageError("Give either vectors or embeddings, not both.")
    encoders = partial(open_encoder, cache=Cache(cache))
    grouper = Grouper(
        method, threshold, vectors, thesaurus, fitting, corrections, encoders, **parameters
    )
    rows = _checked(phrases)
    scopes = None if within is None else list(within)
    if scopes is not None and len(scopes) != len(rows):
        raise InputError(f"There are {len(rows)} phrases but {len(scopes)} values of `within`.")

    progress("Matching lemmas", 0, 0)
    distinct = Distinct.of(rows, scopes)
    grouper.check_size(distinct)
    if method == "lemma" or not rows:
        matrix = None
    elif embeddings is None:
        matrix = grouper.encode(list(map(in_words, distinct.spellings)), progress)
    else:
        matrix = _one_an_entry(embeddings, rows, distinct)
    identifiers = identifier_names(distinct.keys, distinct.spellings)
    groups, joins = grouper.merge(distinct, matrix, [identifiers], guards=guards, progress=progress)
    found = gather(rows, distinct, groups, joins)
    return grouper.corrections.relabel(found, distinct) if grouper.corrections else found


def _checked(phrases: Iterable[str]) -> list[str]:
    if isinstance(phrases, str):
        raise UsageError("Give a list of phrases, not one string.")
    rows = list(phrases)
    for at, phrase in enumerate(rows):
        if not isinstance(phrase, str):
            raise InputError(f"Phrase {at} is {phrase!r}, not text. Use '' for a missing one.")
    return rows


def _one_an_entry(
    embeddings: ArrayLike, rows: Sequence[str], distinct: Distinct
) -> NDArray[np.float32]:
    """Of the rows with one lemma, the vector of one that has the commonest spelling."""
    given = np.asarray(embeddings)
    if (
        given.ndim != 2
        or given.dtype.kind not in "fiu"
        or len(given) != len(rows)
        or not given.size
    ):
        raise InputError(
            f"The embeddings must be {len(rows)} rows of numbers, one a phrase, "
            f"not {given.dtype} of shape {given.shape}."
        )
    sums = given.sum(axis=1, dtype=np.float64)
    if len(bad := np.flatnonzero(~np.isfinite(sums))):
        raise InputError(f"The vector of {rows[bad[0]]!r} holds NaN or infinity. Use zeros for it.")
    entries = distinct.of_row.tolist()
    unusual = [row != distinct.spellings[entry] for row, entry in zip(rows, entries, strict=True)]
    return np.asarray(given[first_of_each(distinct.of_row, unusual, sums)], np.float32)
