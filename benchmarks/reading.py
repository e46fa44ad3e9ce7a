"""Maps as a reader finds them: sheets to judge by training/rubric.md, and the verdicts' scores.

    python benchmarks/reading.py sheet OUT TOPIC...    # every proposition, with its evidence
    python benchmarks/reading.py blind OUT TOPIC...    # Table 3 of Falke and Gurevych (2019)
    python benchmarks/reading.py score [VERDICTS]

Each TOPIC is a file or a folder of documents. Beside a sheet, OUT gets tables whose last columns
are left for the judge. They quote no sentences, so they can be committed to benchmarks/verdicts/.
"""

import argparse
import csv
import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from measuring import Table

from gistmap import ConceptMap, GistmapError, pipeline
from gistmap.evaluation.significance import preference_test
from gistmap.grouper import Grouper
from gistmap.selection import Corpus, Ranker, choose, describe

DEFAULT = "lsh-link"
COMPARISONS = [
    ("pairwise", "lsh"),
    ("pairwise", "lsh-cw"),
    ("lsh-cw", "lsh"),
    ("lsh-link", "pairwise"),
]
CRITERIA = ["focus", "grammaticality", "meaningfulness", "non-redundancy"]
CODES = ["ok", "G", "S", "O", "T", "I"]
VERDICTS = Path(__file__).with_name("verdicts")


def make_maps(corpora: Mapping[str, Corpus], method: str, size: int) -> dict[str, ConceptMap]:
    grouper = Grouper(method, pipeline.THRESHOLD if method == DEFAULT else None)
    ranker = Ranker.shipped()
    graphs = {topic: pipeline.connect(corpus, grouper) for topic, corpus in corpora.items()}
    return {topic: choose(g, ranker.score(describe(g)), size) for topic, g in graphs.items()}


def write_sheet(corpora: Mapping[str, Corpus], out: Path, size: int = 25) -> None:
    lines, concepts, propositions = [], [], []
    for topic, concept_map in make_maps(corpora, DEFAULT, size).items():
        labels = [concept.label for concept in concept_map.concepts]
        concepts += [(topic, label, "") for label in labels]
        lines += [f"\n# {topic}\n", f"Concepts: {'; '.join(labels)}\n"]
        for relation, triple in zip(concept_map.relations, concept_map.propositions, strict=True):
            if not relation.implied:
                propositions.append((topic, *triple, ""))
                lines.append(f"{len(propositions)}. {' / '.join(triple)}")
                lines.append(f"   > {relation.evidence[0].sentence}")
    write_table(out / "concepts.tsv", ["topic", "concept", "verdict"], concepts)
    columns = ["topic", "source", "relation", "target", "verdict"]
    write_table(out / "propositions.tsv", columns, propositions)
    (out / "sheet.md").write_text("\n".join(lines) + "\n", "utf-8")


def write_blind(corpora: Mapping[str, Corpus], out: Path, size: int = 15, seed: int = 0) -> None:
    """Both the order of a topic's comparisons and the sides of each are drawn. key.tsv tells."""
    methods = sorted({method for comparison in COMPARISONS for method in comparison})
    maps = {method: make_maps(corpora, method, size) for method in methods}
    draw = random.Random(seed)
    lines, key = [], []
    for topic in corpora:
        for comparison in draw.sample(COMPARISONS, len(COMPARISONS)):
            sides = draw.sample(comparison, 2)
            shown = [
                "; ".join(" / ".join(triple) for triple in sorted(maps[side][topic].propositions))
                for side in sides
            ]
            key.append((len(key) + 1, topic, *sides, *shown))
            lines += [f"\n# {len(key)}. {topic}\n", f"A: {shown[0]}\n", f"B: {shown[1]}"]
    write_table(out / "key.tsv", ["pair", "topic", "A", "B", "map A", "map B"], key)
    blanks = [(pair, topic, *[""] * len(CRITERIA)) for pair, topic, *_ in key]
    write_table(out / "preferences.tsv", ["pair", "topic", *CRITERIA], blanks)
    (out / "blind.md").write_text("\n".join(lines) + "\n", "utf-8")


def print_reading(verdicts: Path) -> None:
    propositions = read_table(verdicts / "propositions.tsv", ["verdict"], CODES)
    concepts = read_table(verdicts / "concepts.tsv", ["verdict"], ["ok", "empty", "duplicate"])
    topics = list(dict.fromkeys(row["topic"] for row in propositions))
    headings = (f"{code:3}" for code in CODES)
    table = Table(f"{'topic':22}", "stated", "ok, %", *headings, "empty", "duplicate")
    for name, chosen in [*((topic, [topic]) for topic in topics), ("all", topics)]:
        codes = Counter(row["verdict"] for row in propositions if row["topic"] in chosen)
        faults = Counter(row["verdict"] for row in concepts if row["topic"] in chosen)
        share = f"{100 * codes['ok'] / codes.total():.1f}"
        counts = (codes[code] for code in CODES)
        table.row(name, codes.total(), share, *counts, faults["empty"], faults["duplicate"])
    faulty = sum(row["verdict"] != "ok" for row in concepts)
    print(f"\nEmpty or duplicate concepts a map: {faulty / len(topics):.1f}")


def print_preferences(verdicts: Path) -> None:
    key = {row["pair"]: row for row in read_table(verdicts / "key.tsv")}
    preferences = read_table(verdicts / "preferences.tsv", CRITERIA, ["A", "B", "tie"])
    print("\nWins-losses-ties of the first method, and the binomial p without the ties.")
    table = Table(f"{'comparison':20}", *(f"{criterion:14}" for criterion in CRITERIA))
    for first, second in COMPARISONS:
        tallies = {criterion: Counter[str]() for criterion in CRITERIA}
        for row in preferences:
            names = {side: key[row["pair"]][side] for side in "AB"}
            if set(names.values()) == {first, second}:
                for criterion, tally in tallies.items():
                    tally[names.get(row[criterion], "tie")] += 1
        cells = (
            f"{t[first]}-{t[second]}-{t['tie']} ({preference_test(t[first], t[second]):.3f})"
            for t in tallies.values()
        )
        table.row(f"{first} vs {second}", *cells)


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Never over an existing table, which may hold verdicts."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([columns, *rows])


def read_table(
    path: Path, judged: Sequence[str] = (), allowed: Collection[str] = ()
) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    if not rows:
        raise SystemExit(f"{path}: it holds no rows.")
    for line, row in enumerate(rows, start=2):
        for column in judged:
            if row.get(column) not in allowed:
                raise SystemExit(f"{path}:{line}: {column} must be one of {', '.join(allowed)}.")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    writers = {"sheet": write_sheet, "blind": write_blind}
    for name in writers:
        command = commands.add_parser(name)
        command.add_argument("out", type=Path)
        command.add_argument("topics", type=Path, nargs="+")
    commands.add_parser("score").add_argument("verdicts", type=Path, nargs="?", default=VERDICTS)
    args = parser.parse_args()
    if args.command == "score":
        print_reading(args.verdicts)
        if (args.verdicts / "preferences.tsv").exists():
            print_preferences(args.verdicts)
    else:
        corpora = {f.resolve().name: pipeline.parse(f) for f in args.topics}
        writers[args.command](corpora, args.out)


if __name__ == "__main__":
    try:
        main()
    except (GistmapError, OSError) as error:
        raise SystemExit(f"Error: {error}") from error
