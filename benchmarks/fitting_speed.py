"""Retrofitting against a plain Python loop, and the peak memory of a whole `gistmap fit`.

python benchmarks/fitting_speed.py DATA [--rows 1000000] [--width 300]
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
from measuring import Table, cores, run_process, timed

from gistmap import fit
from gistmap.fitting import retrofit
from gistmap.jobs._matching import Matching
from gistmap.lexicons import Layer, load_lexicon
from gistmap.vectors import WordVectors, load_vectors


def plain_loop(vectors: dict, lexicon: dict[str, list[str]], iterations: int = 10) -> dict:
    """The paper's Algorithm 1 for one layer, a word and a neighbour at a time."""
    fitted = {word: vector.copy() for word, vector in vectors.items()}
    for _ in range(iterations):
        for word, listed in lexicon.items():
            neighbours = [other for other in listed if other in vectors]
            if word in vectors and neighbours:
                total = len(neighbours) * vectors[word]
                for other in neighbours:
                    total += fitted[other]
                fitted[word] = total / (2 * len(neighbours))
    return fitted


def against_loop(glove: WordVectors, layer: Layer) -> None:
    unit = glove.matrix / np.linalg.norm(glove.matrix, axis=1, keepdims=True)
    by_word, lexicon = dict(zip(glove.words, unit, strict=True)), defaultdict(list)
    for term, neighbour in layer.links.tolist():
        lexicon[layer.terms[term]].append(layer.terms[neighbour])
    matching = Matching(glove, [layer])

    def arrays() -> np.ndarray:
        retrofit(fitted := unit.copy(), matching.graph(layer))
        return fitted

    def whole() -> np.ndarray:
        unindexed = WordVectors(glove.words, glove.matrix)
        return fit(unindexed, layer, method="fine2coarse").vectors.matrix

    slow, expected = timed(lambda: plain_loop(by_word, lexicon), 3)
    expected = np.array(list(expected.values()))
    table = Table(f"{len(glove):,} × 50 to PPDB XL".ljust(44), "Seconds", "Speed-up", "Differs by")
    table.row("a plain Python loop", f"{slow:.2f}", "1×", "")
    for name, call in (
        ("retrofit, from row numbers", arrays),
        ("fit: also checks, looks up terms and counts", whole),
    ):
        seconds, fitted = timed(call, 5)
        gap = np.abs(fitted - expected).max()
        table.row(name, f"{seconds:.3f}", f"{slow / seconds:.0f}×", f"{gap:.0e}")


def memory(known: WordVectors, ppdb: Path, rows: int, width: int) -> None:
    """Random vectors under real words, then made-up ones."""
    words = list(islice(chain(known.words, (f"word{i}" for i in count())), rows))
    matrix = np.random.default_rng(0).standard_normal((rows, width), np.float32)
    size = matrix.nbytes / 1e9
    table = Table(f"{rows:,} × {width}, {size:.2f} GB".ljust(40), "Seconds", "Peak GB", "× matrix")
    with tempfile.TemporaryDirectory() as name:
        source, output, everything = (Path(name) / f for f in ("in.bin", "out.bin", "all.txt"))
        WordVectors(words, matrix).save(source)
        everything.write_text("".join(f"{words[i - 1]} {words[i]}\n" for i in range(rows)), "utf-8")
        cases = {
            "joint: wordnet, xl, antonyms": [
                "--layer=wordnet",
                "--layer",
                ppdb,
                "--antonyms=wordnet",
            ],
            "fine2coarse: xl": ["--layer", ppdb, "--method=fine2coarse"],
            "joint: a layer that links every row": ["--layer", everything],
        }
        for case, options in cases.items():
            cost = run_process(
                sys.executable, "-m", "gistmap", "fit", source, "-o", output, *options
            )
            peak = cost.gigabytes
            table.row(case, f"{cost.seconds:.0f}", f"{peak:.2f}", f"{peak / size:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000, help="0 skips the memory table")
    parser.add_argument("--width", type=int, default=300)
    arguments = parser.parse_args()
    glove = load_vectors(arguments.data / "words" / "vectors" / "glove.6B.50d.subset.txt.gz")
    ppdb = arguments.data / "words" / "lexicons" / "ppdb-xl.txt"
    print(f"{cores()} cores")
    against_loop(glove, load_lexicon(ppdb).layers[0])
    if arguments.rows:
        memory(glove, ppdb, arguments.rows, arguments.width)
