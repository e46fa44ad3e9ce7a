"""Falke and Gurevych's Table 1 and parameter search: python benchmarks/grouping_paper.py DATA

DATA holds grouping/*.tsv and maps/docs/. Times leave out encoding, as the paper's do.
"""

import sys
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Any

from grouping_quality import pairwise_f1, read_sets
from measuring import Table, timed

import gistmap
from gistmap import pipeline
from gistmap.grouper import PARAMETERS
from gistmap.vectors import open_encoder

SIZES = (2475, 5299, 13572)


def table_1(data: Path) -> None:
    """On the first so many distinct mentions that gistmap finds in a textbook."""
    chapters = sorted(data.glob("maps/docs/psychology-*"))
    corpus = pipeline.parse(chapters)
    found = (m.label for sentences in corpus.values() for s in sentences for m in s.mentions)
    mentions = list(dict.fromkeys(found))[: max(SIZES)]
    vectors = open_encoder().encode(mentions)
    table = Table(
        "Method" + " " * 9, *(f"{len(mentions[:n]):,} mentions: groups, s" for n in SIZES)
    )
    for method in PARAMETERS:
        threshold = 0.67 if method == "lsh-link" else None
        group = partial(gistmap.group, method=method, threshold=threshold)
        group(mentions[:2100], embeddings=vectors[:2100])  # Compiles the kernels.
        runs = [timed(partial(group, mentions[:n], embeddings=vectors[:n])) for n in SIZES]
        table.row(method, *(f"{len(found.labels):,}, {seconds:.2f}" for seconds, found in runs))


def parameter_search(data: Path) -> None:
    """By mean pairwise F1, since the paper's concept F1 needs its corpus."""
    sets = read_sets(data).values()
    vectors = [open_encoder().encode([row[1] for row in rows]) for rows in sets]

    def score(**setting: Any) -> float:
        cases = zip(sets, vectors, strict=True)
        return mean(pairwise_f1(rows, embeddings=given, **setting) for rows, given in cases)

    table = Table("lsh: d", "F1  ")
    for bits in range(10, 26):
        table.row(bits, f"{score(method='lsh', bits=bits):.1f}")
    table = Table("lsh-cw: d", "q ", "b  ", *(f"δ = {delta}" for delta in (0.7, 0.75, 0.8, 0.89)))
    for d, q, b in product((100, 200, 400), (5, 20), (20, 200)):
        setting = {"method": "lsh-cw", "bits": d, "permutations": q, "window": b}
        scores = (score(threshold=delta, **setting) for delta in (0.7, 0.75, 0.8, 0.89))
        table.row(d, q, b, *(f"{value:.1f}" for value in scores))


if __name__ == "__main__":
    table_1(Path(sys.argv[1]))
    parameter_search(Path(sys.argv[1]))
