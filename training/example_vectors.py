"""Rebuild examples/vectors.txt: MiniLM's vectors for the examples' words, cut down by PCA."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from gistmap import WordVectors
from gistmap.vectors import open_encoder

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMONEST, WIDTH = 250, 24


def words_in(*patterns: str) -> list[str]:
    files = sorted(file for pattern in patterns for file in EXAMPLES.glob(pattern))
    return re.findall(r"[a-z]{3,}", " ".join(file.read_text("utf-8") for file in files).lower())


if __name__ == "__main__":
    common = dict(Counter(words_in("sleep/*")).most_common(COMMONEST))
    words = list(common | dict.fromkeys(words_in("glossary.csv", "pairs.tsv")))
    vectors = open_encoder("phrases").encode(words)
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.svd(vectors, full_matrices=False).Vh[:WIDTH]
    WordVectors(words, np.round(vectors @ axes.T, 2)).save(EXAMPLES / "vectors.txt")
