"""Phrases in, groups out: checks the call, finds the vectors, and hands both to `grouping`."""

import logging
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gistmap.errors import InputError, UsageError
from gistmap.grouping import (
    Distinct,
    Grouping,
    check_pairwise_size,
    first_of_each,
    gather,
    link_phrases,
    partition_phrases,
)
from gistmap.progress import Progress, silent
from gistmap.selection import Census
from gistmap.vectors import open_encoder

log = logging.getLogger(__name__)

PARAMETERS = {
    "lsh-link": ("recall", "seed", "threads"),
    "lsh-cw": ("bits", "permutations", "window", "rounds", "seed", "threads"),
    "lsh": ("bits", "seed", "threads"),
    "pairwise": (),
    "pairwise-cosine": (),
    "lemma": (),
}
"""The methods, and what each takes beside a threshold."""

THRESHOLDS = {"phrases": 0.67, "words": 0.67}
OTHER_THRESHOLD = 0.8
"""The default cosines of `lsh-link`: for the built-in encoders, and for any other vectors."""

MAP_THRESHOLD = 0.88
"""A map suffers more from a false merge than from a missed one."""

MOST_WHOLE_PHRASES = 50_000
"""Beyond this many distinct phrases, the default encoder is "words"."""


def group(
    phrases: Iterable[str],
    *,
    method: str = "lsh-link",
    threshold: float | None = None,
    vectors: str | None = None,
    embeddings: ArrayLike | None = None,
    within: Iterable[Hashable] | None = None,
    guards: bool = True,
    progress: Progress = silent,
    **parameters: Any,
) -> Grouping:
    """Merge the phrases that mean the same thing. Equal lemmas always merge.

    Args:
        method: "lsh-link", or one of the paper's: "lsh-cw", "lsh", "pairwise", "pairwise-cosine"
            and "lemma".
        threshold: The least cosine at which phrases merge; for "pairwise", the least probability.
        vectors: "phrases", "words", or the hub name or folder of an ONNX sentence encoder.
        embeddings: A ready vector for each phrase, instead of `vectors`.
        within: A value for each phrase. Only phrases with equal values merge.
        guards: Whether "lsh-link" keeps numbers, negations and opposites apart, and joins acronyms.
        parameters: `recall` for "lsh-link"; `bits`, `permutations`, `window` and `rounds` for
            "lsh-cw"; `bits` for "lsh"; `seed` and `threads` for all three.
    """
    check_method(method, threshold, parameters)
    if vectors is not None and embeddings is not None:
        raise UsageError("Give either vectors or embeddings, not both.")
    rows = _checked(phrases)
    scopes = None if within is None else list(within)
    if scopes is not None and len(scopes) != len(rows):
        raise InputError(f"There are {len(rows)} phrases but {len(scopes)} values of `within`.")

    progress("Matching lemmas", 0, 0)
    distinct = Distinct.of(rows, scopes)
    if method == "lemma" or not rows:
        return gather(rows, distinct, np.arange(len(distinct.keys)), [])
    if method.startswith("pairwise"):
        check_pairwise_size(np.bincount(distinct.scopes).max())
    if embeddings is None:
        vectors = vectors or default_source(len(distinct.keys))
        matrix = open_encoder(vectors).encode(distinct.spellings, progress)
    else:
        matrix = _one_an_entry(embeddings, rows, distinct)
    matrix[[not any(map(str.isalnum, key)) for key in distinct.keys]] = 0

    if method == "lsh-link":
        threshold = threshold or THRESHOLDS.get(vectors or "", OTHER_THRESHOLD)
        found = link_phrases(
            distinct, matrix, threshold, guards=guards, progress=progress, **parameters
        )
    else:
        found = partition_phrases(distinct, matrix, method, threshold, **parameters)
    return gather(rows, distinct, *found)


def group_concepts(
    census: Census, vectors: NDArray[np.float32], method: str, threshold: float | None
) -> NDArray[np.int64]:
    """The concept of each phrase of a census, numbered from 0."""
    phrases, entries = census.phrases, np.arange(len(census.phrases))
    if method == "lemma" or not phrases:
        return entries
    keys, labels = [phrase.key for phrase in phrases], [phrase.label for phrase in phrases]
    counts = np.array([phrase.count for phrase in phrases])
    distinct = Distinct(keys, labels, np.zeros_like(entries), counts, entries)
    if method == "lsh-link":
        return link_phrases(
            distinct, vectors, threshold or MAP_THRESHOLD, definitions=census.aliases
        )[0]
    return partition_phrases(distinct, vectors, method, threshold)[0]


def check_method(method: str, threshold: float | None, parameters: Iterable[str] = ()) -> None:
    if method not in PARAMETERS:
        raise UsageError(
            f"Unknown grouping method {method!r}. Choose from {', '.join(PARAMETERS)}."
        )
    if threshold is not None and method in ("lemma", "lsh"):
        raise UsageError(f"The method {method} takes no threshold. Leave it out.")
    if threshold is not None and not 0 < threshold <= 1:
        raise UsageError(f"The threshold must be above 0 and at most 1, not {threshold}.")
    for name in parameters:
        if name not in PARAMETERS[method]:
            known = ", ".join(PARAMETERS[method]) or "none"
            raise UsageError(f"The method {method} has no parameter {name}. It has: {known}.")


def default_source(phrases: int) -> str:
    if phrases <= MOST_WHOLE_PHRASES:
        return "phrases"
    log.info(
        "Using the means of word vectors for %s distinct phrases. "
        "`--vectors phrases` is a little better and much slower.",
        f"{phrases:,}",
    )
    return "words"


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
