"""`fit`: word vectors and lexicons in, fitted word vectors out."""

import logging
import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gistmap import fitting
from gistmap.errors import InputError, UsageError
from gistmap.jobs._matching import Coverage, Matching
from gistmap.lexicons import Layer, Lexicon, load_lexicon
from gistmap.progress import Progress, silent
from gistmap.records import StrPath
from gistmap.support.rows import normalise
from gistmap.vectors import WordVectors, load_vectors

log = logging.getLogger(__name__)

METHODS = ("joint", "fine2coarse", "coarse2fine")
_FEW = 0.01

LexiconLike: TypeAlias = StrPath | Lexicon | Layer | Iterable[Iterable[str]]


@dataclass(frozen=True, slots=True, eq=False)
class Fit:
    """What `fit` returns."""

    vectors: WordVectors
    """The same words in the same order."""
    coverage: tuple[Coverage, ...]
    """One for each layer, finest first, then one for the antonyms if there were any."""
    whitened: bool


def fit(
    vectors: StrPath | WordVectors,
    layers: Sequence[LexiconLike] | StrPath | Lexicon | Layer,
    *,
    method: str = "joint",
    weights: Sequence[float] | None = None,
    whiten: bool | None = None,
    antonyms: LexiconLike | None = None,
    alpha: float = 1.0,
    iterations: int = 10,
    progress: Progress = silent,
) -> Fit:
    """Move word vectors towards their neighbours in some lexicons. The input is left as it is.

        fit("glove.txt", ["wordnet", [["car", "automobile"]]]).vectors.save("fitted.txt")

    Args:
        vectors: A table, or anything that `load_vectors` reads.
        layers: Finest first. Each is a file, "wordnet", a loaded lexicon or layer, or groups of
            synonyms. A lexicon with levels of its own expands into several layers.
        method: "joint" fits to all layers at once. "fine2coarse" and "coarse2fine" (Lee et al.
            2017) retrofit to one after another, each time starting from the last result.
        weights: One for each of `layers`, or for each layer that they expand into. For "joint",
            1 by default. For the others, the paper's γ: 1, 0.7, 0.5 in order of application.
        whiten: Whether to whiten before and after. By default, for "joint" only.
        antonyms: Opposites to push apart; "joint" only.
        alpha: How strongly a vector holds on to where it was.
        iterations: Updates of every row; for the paper's methods, in each layer.

    Rows are first scaled to length 1. Memory is about two copies of the matrix, besides any that
    the caller holds.
    """
    _check(method, weights, antonyms, alpha, iterations)
    progress("Reading lexicons", 0, 0)
    sources = [layers] if isinstance(layers, str | os.PathLike | Lexicon | Layer) else layers
    lexicons = [_lexicon(source, f"layer {i}") for i, source in enumerate(sources, 1)]
    attracting = [layer for lexicon in lexicons for layer in lexicon.layers]
    if not attracting:
        raise UsageError("There is nothing to fit to; give at least one layer, such as wordnet.")
    strengths = _strengths(lexicons, weights, method)
    repelling = [] if antonyms is None else [_opposites(_lexicon(antonyms, "antonyms"))]

    progress("Reading vectors", 0, 0)
    name = "The vectors" if isinstance(vectors, WordVectors) else f"The vectors in {vectors}"
    table = vectors if isinstance(vectors, WordVectors) else load_vectors(vectors)
    _check_table(table, name)

    progress("Fitting", 0, 0)
    every = attracting + repelling
    matching = Matching(table, every)
    graphs = [matching.graph(layer) for layer in every]
    coverage = tuple(map(matching.coverage, every, graphs))
    _check_coverage(coverage, len(attracting), name)

    matrix = np.empty((matching.size, table.matrix.shape[1]), np.float32)
    words, own = table.words, matrix[: len(table)]
    own[:] = table.matrix
    del table  # Frees it, if it came from a file.
    normalise(own)
    whitened = (method == "joint" if whiten is None else whiten) and _whiten(own)
    if whitened and whiten is None and max(c.rows for c in coverage) < _FEW * len(own):
        log.info("Whitening moves every row. To move only your own terms, pass --no-whiten.")
    matching.compose(matrix)
    if method == "joint":
        opposites = graphs.pop() if repelling else None
        fitting.fit_jointly(matrix, graphs, strengths, opposites, alpha, iterations)
    else:
        steps = list(zip(graphs, strengths, strict=True))
        for graph, gamma in steps if method == "fine2coarse" else reversed(steps):
            fitting.retrofit(matrix, graph, gamma, alpha, iterations)
    if whitened:
        normalise(own)
        fitting.whiten(own)
    return Fit(WordVectors(words, own), coverage, whitened)


def _check(
    method: str, weights: Sequence[float] | None, antonyms: object, alpha: float, iterations: int
) -> None:
    if method not in METHODS:
        raise UsageError(f"There is no fitting method {method!r}; use {', '.join(METHODS)}.")
    if antonyms is not None and method != "joint":
        raise UsageError(f"{method} cannot use antonyms; leave them out, or use the method joint.")
    for weight in () if weights is None else weights:
        if not 0 <= weight < math.inf:
            raise UsageError(f"A weight must be a number from 0 up, not {weight}.")
    if not 0 < alpha < math.inf:
        raise UsageError(f"alpha must be a number above 0, not {alpha}.")
    if iterations < 1:
        raise UsageError(f"iterations must be at least 1, not {iterations}.")


def _lexicon(source: LexiconLike, name: str) -> Lexicon:
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, Layer):
        return Lexicon(source.name, [replace(source, weight=1.0)])
    if isinstance(source, str | os.PathLike):
        return load_lexicon(source)
    numbers: dict[str, int] = {}
    members = []
    for number, group in enumerate(source):
        if isinstance(group, str):
            raise UsageError(
                f"{name} holds the word {group!r} where a group of words belongs; "
                "one layer of one group is [[['car', 'automobile']]]."
            )
        members += [(number, numbers.setdefault(t, len(numbers))) for t in dict.fromkeys(group)]
    classes = np.array(members, np.int32).reshape(-1, 2)
    return Lexicon(name, [Layer(name, list(numbers), classes=classes, synonyms=True)])


def _opposites(lexicon: Lexicon) -> Layer:
    """A lexicon's own antonyms. A plain list has none, and is itself the list of opposites."""
    if lexicon.antonyms is not None:
        return lexicon.antonyms
    if len(lexicon.layers) != 1:
        raise InputError(f"{lexicon.name} holds no antonyms; give a list of pairs, or wordnet.")
    return lexicon.layers[0]


def _strengths(
    lexicons: Sequence[Lexicon], weights: Sequence[float] | None, method: str
) -> list[float]:
    """A weight or γ for each layer, finest first."""
    count = sum(len(lexicon.layers) for lexicon in lexicons)
    if weights is None:
        if method != "joint":
            gammas = fitting.default_gammas(count)
            return gammas if method == "fine2coarse" else gammas[::-1]
        weights = [1.0] * len(lexicons)
    if len(weights) == len(lexicons):
        return [
            float(weight) * (layer.weight if method == "joint" else 1)
            for lexicon, weight in zip(lexicons, weights, strict=True)
            for layer in lexicon.layers
        ]
    if len(weights) == count:
        return [float(weight) for weight in weights]
    expanded = f", or for each that they expand into ({count})" if count > len(lexicons) else ""
    raise UsageError(
        f"Give a weight for each layer ({len(lexicons)}){expanded}, or none; not {len(weights)}."
    )


def _check_table(table: WordVectors, name: str) -> None:
    if not table.matrix.size:
        raise InputError(f"{name} are empty; give a table with at least two words.")
    # One bad number would spread to every neighbour, and by whitening to every row.
    broken = np.flatnonzero(~np.isfinite(np.einsum("ij,ij->i", table.matrix, table.matrix)))
    if len(broken):
        raise InputError(
            f"{name} have a number that is huge or not finite for {table.words[broken[0]]!r}; "
            "remove that row."
        )


def _check_coverage(coverage: Sequence[Coverage], attracting: int, name: str) -> None:
    if not any(layer.rows for layer in coverage[:attracting]):
        found = "; ".join(f"{c.layer}: {c.found:,} of {c.terms:,} terms" for c in coverage)
        raise InputError(
            f"{name} cover no word together with a neighbour ({found}); "
            "check that vectors and lexicon share a language and spelling."
        )
    for layer in coverage:
        if not layer.rows:
            log.warning("%s has no effect: the vectors cover none of its pairs.", layer.layer)


def _whiten(matrix: NDArray[np.float32]) -> bool:
    if fitting.whiten(matrix):
        return True
    width = matrix.shape[1]
    log.warning(
        "Not whitening: the table is too small, as %d dimensions need %s varied rows.",
        width,
        f"{fitting.fewest_rows(width):,}",
    )
    return False
