"""One way of grouping, checked and ready: a method, a source of vectors, and lexicons."""

import logging
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistmap.corrections import Corrections
from gistmap.errors import UsageError
from gistmap.grouping import (
    Distinct,
    Joins,
    check_pairwise_size,
    close,
    keep_apart,
    link_phrases,
    named_alike,
    partition_phrases,
)
from gistmap.lexicons import Lexicon, Thesaurus, load_lexicon, wordnet_neighbours
from gistmap.progress import Progress, silent
from gistmap.records import StrPath
from gistmap.vectors import Encoder, Fitted, Source, is_table, open_encoder

log = logging.getLogger(__name__)

Lexicons = StrPath | Lexicon | Iterable[StrPath | Lexicon]

PARAMETERS = {
    "lsh-link": ("recall", "seed", "threads"),
    "lsh-cw": ("bits", "permutations", "window", "rounds", "seed", "threads"),
    "lsh": ("bits", "seed", "threads"),
    "pairwise": (),
    "pairwise-cosine": (),
    "lemma": (),
}
"""The methods, and what each takes beside a threshold."""

THRESHOLDS = {"phrases": 0.675, "words": 0.675, "table": 0.89, "other": 0.8}
"""The default cosine of `lsh-link` for each kind of vectors."""

MOST_WHOLE_PHRASES = 50_000
"""Beyond this many distinct phrases, the default encoder is "words"."""


class Grouper:
    """Takes the options of `gistmap.group`, and refuses wrong ones before any slow work."""

    def __init__(
        self,
        method: str = "lsh-link",
        threshold: float | None = None,
        vectors: Source | None = None,
        thesaurus: Lexicons = (),
        fitting: bool = True,
        corrections: StrPath | None = None,
        open_encoder: Callable[[Source], Encoder] = open_encoder,
        **parameters: Any,
    ) -> None:
        _check(method, threshold, parameters)
        self.method, self.threshold, self.source = method, threshold, vectors
        self._parameters, self._open_encoder = parameters, open_encoder
        self.corrections = None if corrections is None else Corrections(corrections)
        sources = [thesaurus] if isinstance(thesaurus, str | PathLike | Lexicon) else thesaurus
        lexicons = [s if isinstance(s, Lexicon) else load_lexicon(s) for s in sources]
        self._thesaurus = Thesaurus(layer for lexicon in lexicons for layer in lexicon.layers)
        self._lookups: list[Any] = [self._thesaurus.neighbours] if fitting and lexicons else []
        # The pairwise classifiers were trained on plain vectors.
        if fitting and not method.startswith("pairwise"):
            self._lookups.append(wordnet_neighbours)
        self._encoder = None if vectors is None else open_encoder(vectors)

    def check_size(self, distinct: Distinct) -> None:
        if self.method.startswith("pairwise"):
            check_pairwise_size(np.bincount(distinct.scopes).max(initial=0))

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        """A unit vector for each phrase, or zeros."""
        if self._encoder is None:
            self.source = self.source or _default_source(len(phrases))
            self._encoder = self._open_encoder(self.source)
        encoder = self._encoder
        if self._lookups:
            encoder = Fitted(encoder, self._lookups)
        return encoder.encode(phrases, progress)

    def merge(
        self,
        distinct: Distinct,
        vectors: NDArray[np.float32] | None,
        synonyms: Iterable[Mapping[str, Hashable]] = (),
        **linking: Any,
    ) -> tuple[NDArray[np.int64], list[Joins]]:
        """The group of each entry, from 0, and why.

        `synonyms` and `linking` are for `lsh-link`: the first say what thing some keys name.
        """
        joins = [named_alike(distinct, things, "thesaurus") for things in self._thesaurus.names]
        apart = None
        if self.corrections:
            demanded, apart = self.corrections.constraints(distinct)
            joins.insert(0, demanded)
        if vectors is not None and self.method != "lemma":
            vectors[[not any(map(str.isalnum, key)) for key in distinct.keys]] = 0
            if self.method == "lsh-link":
                joins += [named_alike(distinct, things, "synonym") for things in synonyms]
                threshold = self.threshold or THRESHOLDS[self._kind_of_vectors()]
                return link_phrases(
                    distinct,
                    vectors,
                    threshold,
                    given=joins,
                    apart=apart,
                    **linking,
                    **self._parameters,
                )
            joins.append(
                partition_phrases(
                    distinct, vectors, self.method, self.threshold, **self._parameters
                )
            )
        if apart is not None:
            joins = keep_apart(len(distinct.keys), joins, apart)
        return close(len(distinct.keys), joins), joins

    def _kind_of_vectors(self) -> str:
        if self.source in ("phrases", "words"):
            return str(self.source)
        return "table" if self.source is not None and is_table(self.source) else "other"


def _check(method: str, threshold: float | None, parameters: Iterable[str]) -> None:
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


def _default_source(phrases: int) -> str:
    if phrases <= MOST_WHOLE_PHRASES:
        return "phrases"
    log.info(
        "Using the means of word vectors for %s distinct phrases. "
        "`--vectors phrases` is a little better and much slower.",
        f"{phrases:,}",
    )
    return "words"
