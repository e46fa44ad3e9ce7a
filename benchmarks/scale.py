"""Whole runs of `gistmap map` against spaCy: python benchmarks/scale.py DATA [--words DIR]

DATA holds maps/docs/psychology-*. DIR holds millions of words of HTML documentation, such as
Debian's linux-doc, python3-doc and postgresql-doc. Without it, only the first table is made.
"""

import argparse
import csv
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, chain, groupby, islice, pairwise
from pathlib import Path
from statistics import median

from measuring import Cost, Table, cores, run_process

from gistmap.reading import read_parts
from gistmap.storage import find_parser

_PEER = """
import pathlib, sys, spacy
model, folder, processes = sys.argv[1:]
texts = [p for f in pathlib.Path(folder).iterdir() for p in f.read_text("utf-8").split("\\n\\n")]
if __name__ == "__main__":
    for doc in spacy.load(model).pipe(texts, n_process=int(processes), batch_size=64):
        pass
"""
# The command itself, with a clock where its progress bars would be.
_CLOCKED = """
import atexit, json, pathlib, sys, time
from gistmap.cli import main, terminal
log, starts = pathlib.Path(sys.argv.pop(1)), [("Starting", time.perf_counter())]
terminal.silent = lambda stage, done, total: starts.append((stage, time.perf_counter()))
atexit.register(lambda: log.write_text(json.dumps([*starts, ("", time.perf_counter())])))
main()
"""
ABSTRACTS, ABSTRACT_WORDS = 20_000, 100
ROUNDS = 3
PEER = "spaCy, one process"
TARGETS = {"first run": 0.5, "another size": 0.1, "a focus": 0.1, "one file changed": 0.2}


def run_map(*arguments: object) -> float:
    return run_process(sys.executable, "-m", "gistmap", "map", *arguments).seconds


def against_spacy(data: Path, scratch: Path) -> None:
    rounds = [dict(one_round(data, scratch / f"round {number}")) for number in range(ROUNDS)]
    table = Table("Run" + " " * 19, "Seconds", "Of the peer", "Range         ", "Target")
    for name in rounds[0]:
        ratios = sorted(times[name] / times[PEER] for times in rounds)
        seconds = median(times[name] for times in rounds)
        spread = f"{ratios[0]:.3f} to {ratios[-1]:.3f}"
        table.row(name, f"{seconds:.1f}", f"{median(ratios):.3f}", spread, TARGETS.get(name, ""))


def one_round(data: Path, scratch: Path) -> Iterator[tuple[str, float]]:
    """The seconds of each run, starting from an empty cache."""
    os.environ["GISTMAP_CACHE"] = str(scratch / "cache")
    folder = scratch / "book"
    folder.mkdir(parents=True)
    for file in data.glob("maps/docs/psychology-*/*"):
        shutil.copy(file, folder / f"{file.parent.name}-{file.name}")
    peer = sys.executable, "-c", _PEER, find_parser(), folder
    yield "spaCy, two processes", run_process(*peer, 2).seconds
    yield PEER, run_process(*peer, 1).seconds
    yield "first run", run_map(folder)
    yield "another size", run_map(folder, "--size", 20)
    yield "a focus", run_map(folder, "--focus", "How does stress affect health?")
    with sorted(folder.iterdir())[40].open("a", encoding="utf-8") as file:
        file.write("\n\nSleep deprivation impairs memory.\n")
    yield "one file changed", run_map(folder)


def prose(words: Path) -> list[str]:
    """The distinct paragraphs of some HTML pages."""
    with ProcessPoolExecutor() as pool:
        pages = pool.map(paragraphs_of, sorted(words.rglob("*.html")), chunksize=20)
        return list(dict.fromkeys(chain.from_iterable(pages)))


def paragraphs_of(page: Path) -> list[str]:
    return [p.text for p in read_parts(page.name, page.read_bytes())[0].passages if not p.heading]


def bundles(paragraphs: list[str], size: int) -> Iterator[str]:
    """Runs of whole paragraphs, of `size` words on average."""
    ends = accumulate(len(paragraph.split()) for paragraph in paragraphs)
    for _, run in groupby(zip(ends, paragraphs, strict=True), lambda pair: pair[0] // size):
        yield "\n\n".join(paragraph for _, paragraph in run)


def save(files: list[str], folder: Path) -> Path:
    folder.mkdir()
    for number, text in enumerate(files):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def at_scale(words: Path, scratch: Path) -> None:
    paragraphs = prose(words)
    files = list(bundles(paragraphs, 10_000))
    if len(files) < 500:
        raise SystemExit(f"{words} has only {len(files) / 100} million words of prose, not 5.")
    small, medium, large = (save(files[:n], scratch / str(n)) for n in (50, 200, 500))
    rows = list(islice(bundles(paragraphs, ABSTRACT_WORDS), ABSTRACTS))
    with (scratch / "abstracts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([row] for row in ["abstract", *rows])

    table = Table("Input" + " " * 28, "Seconds", "GB in all", "Ratio", "Target")
    clock, stages = scratch / "clock.json", list[Counter[str]]()

    def row(name: str, *arguments: object, base: Cost | None = None, target: str = "") -> Cost:
        cost = run_process(sys.executable, "-c", _CLOCKED, clock, "map", *arguments, "--no-cache")
        stages.append(stage_times(clock))
        ratio = f"{cost.seconds / base.seconds:.2f}" if base else ""
        table.row(name, f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}", ratio, target)
        return cost

    half = row("500,000 words", small)
    row("5,000,000 words", large, base=half, target="at most 11, and 3 GB")
    two = row("2,000,000 words", medium)
    row("the same, one worker", medium, "--workers", 1, base=two, target="at least 1.7")
    short = row(f"{ABSTRACTS:,} rows of a CSV", scratch / "abstracts.csv")
    pace = sum(len(text.split()) for text in rows) / short.seconds / (2_000_000 / two.seconds)
    table.row("  its words a second, to long files'", "", "", f"{pace:.2f}", "at least 0.8")
    table = Table("Seconds by stage" + " " * 4, "500,000", "2,000,000", "5,000,000")
    for stage in stages[0]:
        table.row(stage, *(f"{stages[run][stage]:.1f}" for run in (0, 2, 1)))


def stage_times(clock: Path) -> Counter[str]:
    """Each stretch of time goes to the stage that last reported."""
    spent: Counter[str] = Counter()
    for (stage, start), (_, end) in pairwise(json.loads(clock.read_text())):
        spent[stage] += end - start
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--words", type=Path, metavar="DIR")
    options = parser.parse_args()
    print(f"{cores()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        against_spacy(options.data, Path(scratch))
        if options.words:
            at_scale(options.words, Path(scratch))


if __name__ == "__main__":
    main()
