"""Time loading word vectors against gensim, on a made-up table with GloVe's five digits a number.

python benchmarks/vector_loading.py
python benchmarks/vector_loading.py --rows 1000000 --width 300 --no-gensim
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from measuring import Table, cores, run_process, timed

from gistmap import WordVectors, load_vectors

TARGET = 8
LOAD = "import sys, gistmap; gistmap.load_vectors(sys.argv[1])"


def made_up(rows: int, width: int) -> WordVectors:
    matrix = np.random.default_rng(0).standard_normal((rows, width), np.float32)
    matrix *= 0.6
    return WordVectors([f"word{row}" for row in range(rows)], matrix.round(5, out=matrix))


def same(words: list[str], matrix: np.ndarray, table: WordVectors) -> bool:
    return words == table.words and np.array_equal(matrix, table.matrix)


def time_gensim(path: Path, table: WordVectors) -> float:
    from gensim.models import KeyedVectors

    load = partial(KeyedVectors.load_word2vec_format, path, binary=path.suffix == ".bin")
    seconds, loaded = timed(load)
    assert same(loaded.index_to_key, loaded.vectors, table)
    return seconds


def time_gistmap(path: Path, table: WordVectors) -> float:
    seconds, loaded = timed(partial(load_vectors, path))
    assert same(loaded.words, loaded.matrix, table)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=400_000)
    parser.add_argument("--width", type=int, default=50)
    parser.add_argument("--no-gensim", action="store_true", help="it takes minutes on large tables")
    options = parser.parse_args()

    table = made_up(options.rows, options.width)
    print(f"{table}, a matrix of {table.matrix.nbytes / 1e9:.2f} GB, {cores()} cores")
    print(f"Target for .vec: {TARGET} times gensim. The last two columns are for a fresh process.")
    report = Table(
        "Format", "File, MB", "Save, s", "Load, s", "gensim, s", "Ratio", "Process, s", "Peak, GB"
    )
    with tempfile.TemporaryDirectory() as folder:
        warm = Path(folder, "warm.vec")  # Compiling happens once for each installation.
        made_up(2, 2).save(warm)
        load_vectors(warm)
        for ending in (".vec", ".bin", ".gmvec"):
            path = Path(folder, f"table{ending}")
            saving, _ = timed(partial(table.save, path))
            ours = time_gistmap(path, table)
            rival = ["-", "-"]
            if ending != ".gmvec" and not options.no_gensim:
                theirs = time_gensim(path, table)
                rival = [f"{theirs:.2f}", f"{theirs / ours:.1f}"]
            cost = run_process(sys.executable, "-c", LOAD, path)
            process = f"{cost.seconds:.2f}", f"{cost.gigabytes:.2f}"
            size = f"{path.stat().st_size / 1e6:.0f}"
            report.row(ending, size, f"{saving:.2f}", f"{ours:.2f}", *rival, *process)
            path.unlink()


if __name__ == "__main__":
    main()
