"""Grouping's speed and memory beside exact search, faiss HNSW and semhash, on all cores.

    python benchmarks/grouping_speed.py DATA [--only PART] [--largest N] [--patient]

DATA holds grouping/*.tsv. The phrases come from `phrases.py`, and their vectors from the word-mean
encoder. Recall is the share found of the true pairs that touch a random sample of rows.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import faiss
import numpy as np
from measuring import Table, cores, run_process, timed
from phrases import make_phrases

from gistmap.grouper import THRESHOLDS, Grouper
from gistmap.grouping import link, partition
from gistmap.grouping._buckets import find_neighbours
from gistmap.grouping._kernels import Floats, Ints, Rows
from gistmap.grouping._rows import unit_rows
from gistmap.grouping._threads import Pool
from gistmap.vectors import open_encoder

PAPER_ROWS = 13_572
MIDDLE_ROWS = 100_000
HNSW_TARGETS = {0.89: 15, 0.70: 5}
SAMPLE = 2000
TIMED_QUERIES = 20_000
BLOCK = 2048

GRAPHS = ((8, 16), (12, 20), (16, 24), (16, 40), (32, 40))
"""HNSW's M and efConstruction. All are tried at the smaller size, the winners at the larger."""
BEAMS = (2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)

LINK = """
import sys, numpy, gistmap.grouping
gistmap.grouping.link(numpy.load(sys.argv[1]), 0.89)
"""
SEMHASH = """
import pathlib, sys, numpy, semhash
phrases = pathlib.Path(sys.argv[1]).read_text("utf-8").splitlines()
index = semhash.SemHash.from_embeddings(numpy.load(sys.argv[2]), phrases, model=None)
index.self_deduplicate(float(sys.argv[3]))
"""


class Job(NamedTuple):
    phrases: list[str]
    vectors: Floats
    folder: Path
    patient: bool

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.phrases) // 10, len(self.phrases)

    def saved(self, n: int) -> Path:
        np.save(path := self.folder / "vectors.npy", self.vectors[:n])
        return path


class Tuned(NamedTuple):
    """One setting of HNSW, and the time of its build and search together."""

    seconds: float
    build: float
    recall: float
    graph: tuple[int, int]
    beam: int

    def __str__(self) -> str:
        setting = f"M {self.graph[0]}, efC {self.graph[1]}, ef {self.beam}"
        return f"HNSW {setting}: recall {self.recall:.3f}, build {self.build:.1f} s"


def paper(job: Job) -> None:
    """The paper's method at the paper's size."""
    vectors = job.vectors[:PAPER_ROWS]
    ours, _ = timed(lambda: partition(vectors, "lsh-cw"), 7)
    exact, _ = timed(lambda: exact_pairs(vectors, 0.89), 3)
    compare(comparisons(), f"lsh-cw, {len(vectors):,}", ours, "exact BLAS", exact, 8)


def exact(job: Job) -> None:
    """The default method against comparing every pair."""
    vectors = job.vectors[:MIDDLE_ROWS]
    peer, pairs = timed(lambda: exact_pairs(vectors, 0.89))
    searching, found = timed(lambda: search(vectors, 0.89), 3)
    linking, _ = timed(lambda: link(vectors, 0.89), 3)
    table, name = comparisons(), f"{len(vectors):,} at 0.89"
    recall = recall_of(found, pairs)
    compare(table, f"link, {name}", linking, "exact BLAS", peer, 40)
    compare(table, f"  its search: recall {recall:.3f} of all pairs", searching, "", peer, 40)


def hnsw(job: Job) -> None:
    """The default method against a graph index, tuned to our recall and to the least allowed."""
    print(f"\nHNSW's time is its build plus range search, scaled from {TIMED_QUERIES:,} queries.")
    print("A pair counts if either row finds the other. The larger size builds one graph only:")
    print("the one that won at the smaller size at 0.70.")
    table, graphs = comparisons(), GRAPHS
    for n in job.sizes:
        vectors, repeats = job.vectors[:n], 3 if n <= MIDDLE_ROWS else 1
        truths = sample_pairs(vectors)
        ours, tried = {}, {threshold: [] for threshold in truths}
        for threshold, truth in truths.items():
            searching, found = timed(partial(search, vectors, threshold), repeats)
            linking, _ = timed(partial(link, vectors, threshold), repeats)
            ours[threshold] = linking, searching, recall_of(found, truth)
        for graph in graphs:
            build, index = timed(partial(build_hnsw, vectors, *graph))
            for threshold, truth in truths.items():
                goals = (0.95, ours[threshold][2])
                for beam, seconds, recall in tune_hnsw(index, vectors, threshold, truth, goals):
                    tried[threshold].append(Tuned(build + seconds, build, recall, graph, beam))
            del index
        for threshold, (linking, searching, recall) in ours.items():
            same, least = (fastest(tried[threshold], goal) for goal in (recall, 0.95))
            name, target = f"link, {n:,} at {threshold:.2f}", HNSW_TARGETS[threshold]
            compare(table, name, linking, same, same.seconds, target)
            compare(
                table, f"  its search: recall {recall:.3f}", searching, "", same.seconds, target
            )
            compare(table, "  link, if HNSW need only reach 0.95", linking, least, least.seconds)
        graphs = (same.graph,)


def command(job: Job) -> None:
    """`gistmap group` from text to file, against semhash with the vectors given."""
    n, threshold, text = len(job.phrases), THRESHOLDS["words"], job.folder / "phrases.txt"
    group = (sys.executable, "-m", "gistmap", "group", text, "-o", job.folder / "groups.csv")
    Grouper(vectors="words").encode(job.phrases)  # Remembers their WordNet neighbours' words too.
    for phrases in (job.phrases[:5000], job.phrases):  # The first run only compiles.
        text.write_text("\n".join(phrases) + "\n", "utf-8")
        ours = run_process(*group, "--vectors", "words")
    print(f"\ngistmap group: {ours.seconds:.1f} s, {ours.gigabytes:.2f} GB (target: under 4 GB)")
    limit = None if job.patient else max(120, 3.5 * ours.seconds)
    peer = run_process(sys.executable, "-c", SEMHASH, text, job.saved(n), threshold, limit=limit)
    name = f"semhash at {threshold}, {peer.gigabytes:.2f} GB"
    if not peer.finished:
        name += ", stopped: lower bounds"
    compare(comparisons(), f"gistmap group, {n:,}", ours.seconds, name, peer.seconds, 3)


def growth(job: Job) -> None:
    """Ten times the rows: the time of `link` at 0.89, and the peak of a process that runs it."""
    times = [timed(partial(link, job.vectors[:n], 0.89), 2)[0] for n in job.sizes]
    peaks = [run_process(sys.executable, "-c", LINK, job.saved(n)).gigabytes for n in job.sizes]
    table = Table("link at 0.89", *(f"{n:<9,}" for n in job.sizes), "Growth", "Target     ")
    for name, (small, large), target in (("seconds", times, 20), ("peak GB", peaks, 11)):
        verdict = f"{target}x {'met' if large / small <= target else 'MISSED'}"
        table.row(name, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}x", verdict)


def comparisons() -> Table:
    return Table(f"{'Ours':40}", "Seconds", f"{'Peer':56}", "Seconds", "Ratio ", "Target    ")


def compare(
    table: Table, name: str, ours: float, peer: object, theirs: float, target: int | None = None
) -> None:
    verdict = f"{target}x {'met' if theirs / ours >= target else 'MISSED'}" if target else ""
    table.row(name, f"{ours:.3f}", peer, f"{theirs:.2f}", f"{theirs / ours:.1f}x", verdict)


def search(vectors: Floats, threshold: float) -> Rows:
    """What `link` does before it merges."""
    kinds, rng = np.zeros(len(vectors), np.int64), np.random.default_rng(0)
    with Pool() as pool:
        matrix, rows = unit_rows(vectors, pool)
        return find_neighbours(matrix, rows, kinds, threshold, 0.95, rng, pool).pairs


def exact_pairs(vectors: Floats, threshold: float) -> Ints:
    """Every pair that reaches `threshold`, from the blocks on and above the diagonal."""
    found = []
    for top in range(0, len(vectors), BLOCK):
        for left in range(top, len(vectors), BLOCK):
            cosines = vectors[top : top + BLOCK] @ vectors[left : left + BLOCK].T
            found.append(np.add(places(cosines >= threshold), (top, left)))
    pairs = np.concatenate(found)
    return pairs[pairs[:, 0] < pairs[:, 1]]


def sample_pairs(vectors: Floats) -> dict[float, Ints]:
    """For each threshold, every true pair of a sampled row and another."""
    sample = np.random.default_rng(1).permutation(len(vectors))[:SAMPLE]
    probes, found = vectors[sample], {threshold: [] for threshold in HNSW_TARGETS}
    for left in range(0, len(vectors), BLOCK):
        cosines = probes @ vectors[left : left + BLOCK].T
        for threshold, parts in found.items():
            probe, other = places(cosines >= threshold).T
            parts.append(np.column_stack([sample[probe], other + left]))
    joined = {threshold: np.concatenate(parts) for threshold, parts in found.items()}
    return {threshold: pairs[pairs[:, 0] != pairs[:, 1]] for threshold, pairs in joined.items()}


def places(table: np.ndarray) -> Ints:
    """`np.argwhere`, many times faster."""
    return np.column_stack(np.divmod(np.flatnonzero(table), table.shape[1]))


def recall_of(found: Rows | Ints, truth: Ints) -> float:
    """The share of the pairs `truth` that are in `found`, either way round."""
    true, seen = (
        np.sort(np.minimum(*p.T) * np.int64(2**32) + np.maximum(*p.T)) for p in (truth, found)
    )
    return float((seen.take(seen.searchsorted(true), mode="clip") == true).mean())


def build_hnsw(vectors: Floats, links: int, beam: int) -> faiss.Index:
    index = faiss.IndexHNSWFlat(vectors.shape[1], links, faiss.METRIC_INNER_PRODUCT)
    index.hnsw.efConstruction = beam
    index.add(vectors)
    return index


def query_hnsw(index: faiss.Index, vectors: Floats, rows: Ints, threshold: float) -> Ints:
    """The pairs that the index finds for `rows`."""
    # faiss 1.16 aborts on a range search long enough for it to check for interrupts midway.
    step = max(1, 10**8 // ((index.hnsw.max_level + 1) * index.d * index.hnsw.efSearch))
    found = []
    for start in range(0, len(rows), step):
        batch = rows[start : start + step]
        bounds, _, others = index.range_search(vectors[batch], threshold)
        found.append(np.column_stack([batch.repeat(np.diff(bounds).astype(int)), others]))
    return np.concatenate(found)


def tune_hnsw(
    index: faiss.Index, vectors: Floats, threshold: float, truth: Ints, goals: tuple[float, ...]
) -> Iterator[tuple[int, float, float]]:
    """Yield efSearch, the time to query every row, and recall, as each goal is first reached.

    Range search has no k to tune: it keeps every neighbour that it meets. The widest beam is
    yielded even if it falls short.
    """
    ends = np.unique(truth)
    queries = np.random.default_rng(2).permutation(len(vectors))[:TIMED_QUERIES]
    for index.hnsw.efSearch in BEAMS:
        recall = recall_of(query_hnsw(index, vectors, ends, threshold), truth)
        if recall >= min(goals) or index.hnsw.efSearch == BEAMS[-1]:
            seconds, _ = timed(partial(query_hnsw, index, vectors, queries, threshold))
            yield index.hnsw.efSearch, seconds * len(vectors) / len(queries), recall
            if not (goals := tuple(goal for goal in goals if goal > recall)):
                return


def fastest(tried: list[Tuned], goal: float) -> Tuned:
    """The fastest setting that reaches `goal`, or else the one that comes closest."""
    return min(tried, key=lambda tuned: (max(0, goal - tuned.recall), tuned.seconds))


def main() -> None:
    parts = {part.__name__: part for part in (paper, exact, growth, hnsw, command)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts, action="append", help="run this part; repeatable")
    parser.add_argument("--largest", type=int, default=1_000_000, help="the most phrases")
    parser.add_argument("--patient", action="store_true", help="let semhash run to its end")
    options = parser.parse_args()
    chosen = options.only or list(parts)
    needs = {"paper": PAPER_ROWS, "exact": MIDDLE_ROWS}
    n = min(options.largest, max(needs.get(name, options.largest) for name in chosen))

    phrases = make_phrases(n, options.data)
    vectors = open_encoder("words").encode(phrases)  # Also leaves the words remembered.
    print(f"{n:,} phrases, {vectors.shape[1]} dimensions, {cores()} threads for all", flush=True)
    if options.largest != parser.get_default("largest"):
        print("The targets are meant for 100,000 and 1,000,000 phrases.")
    faiss.omp_set_num_threads(cores())
    link(vectors[:5000], 0.89)  # Compiling is not timed.
    with tempfile.TemporaryDirectory() as folder:
        for name in chosen:
            parts[name](Job(phrases, vectors, Path(folder), options.patient))


if __name__ == "__main__":
    main()
