"""Pairwise F1 of each encoder and method: python benchmarks/grouping_quality.py DATA

DATA holds grouping/*.tsv, with the columns topic, mention and cluster.
"""

import sys
from collections import Counter
from math import comb
from pathlib import Path
from statistics import mean
from typing import Any

import gistmap

Rows = list[list[str]]

SETTINGS: dict[str, dict[str, Any]] = {
    "lemma": {"method": "lemma"},
    "lsh-link, phrases": {"vectors": "phrases"},
    "lsh-link, phrases, no fitting": {"vectors": "phrases", "fitting": False},
    "lsh-link, words, no fitting": {"vectors": "words", "fitting": False},
    "lsh-link, words": {"vectors": "words"},
}


def read_sets(data: Path) -> dict[str, Rows]:
    return {
        path.stem: [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
        for path in sorted(data.glob("grouping/*.tsv"))
    }


def pairwise_f1(rows: Rows, **setting: Any) -> float:
    topics, mentions, clusters = zip(*rows, strict=True)
    groups = gistmap.group(mentions, within=topics, **setting).groups.tolist()

    def pairs(*columns: Any) -> int:
        return sum(comb(size, 2) for size in Counter(zip(topics, *columns, strict=True)).values())

    return 200 * pairs(groups, clusters) / (pairs(groups) + pairs(clusters))


def main(data: Path) -> None:
    sets = read_sets(data)
    print(f"{'':32}", *(f"{name:>10}" for name in [*sets, "mean"]))
    for name, setting in SETTINGS.items():
        scores = [pairwise_f1(rows, **setting) for rows in sets.values()]
        print(f"{name:32}", *(f"{score:10.1f}" for score in [*scores, mean(scores)]), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
