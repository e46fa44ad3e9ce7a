"""The quality of maps under each way of grouping, as in Table 2 of Falke and Gurevych (2019).

    python benchmarks/maps.py DATA [--methods lemma lsh-link] [--out DIR]

DATA holds docs/<topic>/, gold/<topic>/<topic>.cmap and, optionally, human/<topic>.json with the
authors' key "terms". Or, like the paper's corpus, it holds one folder a topic, with the documents
and <topic>.cmap. Each topic is mapped at its reference's size, by a ranker trained on the other
topics at the default C. The topics in held_out.txt are also reported apart.
"""

import argparse
import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from measuring import Table

from gistmap import ConceptMap, GistmapError, pipeline
from gistmap.evaluation.maps import Maps, Results, score_systems
from gistmap.evaluation.overlap import key_term_share
from gistmap.grouper import Grouper
from gistmap.jobs.train import Example, find_examples
from gistmap.selection import Corpus, choose
from gistmap.selection.training import Topic, fit_ranker

METHODS = ["pairwise", "lemma", "pairwise-cosine", "lsh", "lsh-cw", "lsh-link"]
DEFAULT = "lsh-link"
HELD_OUT = Path(__file__).with_name("held_out.txt").read_text("utf-8").split()

log = logging.getLogger("benchmark")


def make_maps(
    method: str, examples: Mapping[str, Example], corpora: Mapping[str, Corpus]
) -> dict[str, ConceptMap]:
    grouper = Grouper(method, pipeline.THRESHOLD if method == DEFAULT else None)
    graphs = {name: pipeline.connect(corpus, grouper) for name, corpus in corpora.items()}
    topics = {name: Topic.of(graph, examples[name].reference) for name, graph in graphs.items()}
    maps = {}
    for name, graph in graphs.items():
        ranker = fit_ranker([topic for other, topic in topics.items() if other != name])
        size = len(examples[name].reference.concepts)
        maps[name] = choose(graph, ranker.score(topics[name].features), size)
    return maps


def print_methods(results: Results, topics: Sequence[str]) -> None:
    measures = [measure for measure in ("METEOR", "ROUGE-2") if measure in results]
    methods = list(results["ROUGE-2"])
    headings = (cell for measure in measures for cell in (f"{measure} Pr", "Re  ", "F1  ", "p    "))
    table = Table("method         ", *headings)
    for method in methods:
        cells = []
        for measure in measures:
            ours, first = (results[measure][name].on(topics) for name in (method, methods[0]))
            cells += map(percent, ours.mean)
            cells.append("" if method == methods[0] else f"{ours.p_value(first):.3f}")
        table.row(method, *cells)


def print_default(
    results: Results, shares: Mapping[str, float], subsets: Mapping[str, Sequence[str]]
) -> None:
    print(f"\nThe default, {DEFAULT}.")
    table = Table("measure    ", *(f"{name} ({len(topics)})" for name, topics in subsets.items()))
    for measure, systems in results.items():
        means = (systems[DEFAULT].on(topics).mean for topics in subsets.values())
        table.row(f"{measure} F1", *(percent(mean.f1) for mean in means))
    if shares:
        columns = ([shares[t] for t in topics if t in shares] for topics in subsets.values())
        table.row("key terms", *(percent(fmean(column)) if column else "-" for column in columns))


def key_term_shares(maps: Maps, human: Path) -> dict[str, float]:
    """For the topics whose authors marked any."""
    shares = {}
    for topic, triples in maps.items():
        path = human / f"{topic}.json"
        if path.exists() and (terms := json.loads(path.read_bytes())["terms"]):
            shares[topic] = key_term_share(triples, terms)
    return shares


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def main(
    data: Path, methods: Sequence[str], out: Path | None, skip_held_out: bool, shortlist: int
) -> None:
    pipeline.SHORTLIST = shortlist
    folders = (data / "docs", data / "gold") if (data / "gold").is_dir() else (data, data)
    examples = find_examples(*folders)
    if skip_held_out:
        examples = {name: example for name, example in examples.items() if name not in HELD_OUT}
    if len(examples) < 2:
        raise SystemExit(f"{data}: leaving one topic out needs two topics or more.")
    if out:
        for method in methods:
            (out / method).mkdir(parents=True, exist_ok=True)

    log.info("Parsing %d topics", len(examples))
    corpora = {n: pipeline.parse(e.documents) for n, e in examples.items()}
    systems = {}
    for method in methods:
        log.info("Mapping with %s", method)
        maps = make_maps(method, examples, corpora)
        systems[method] = {name: concept_map.propositions for name, concept_map in maps.items()}
        if out:
            for name, concept_map in maps.items():
                concept_map.save(out / method / f"{name}.cmap")

    log.info("Scoring")
    results = score_systems({n: e.reference.propositions for n, e in examples.items()}, systems)
    subsets = {"all topics": list(examples)}
    if held_out := [name for name in examples if name in HELD_OUT]:
        subsets["held out"] = held_out
    for name, topics in subsets.items():
        print(f"\nGrouping methods, {name} ({len(topics)}); p is for F1 against {methods[0]}.")
        print_methods(results, topics)
    if DEFAULT in methods:
        print_default(results, key_term_shares(systems[DEFAULT], data / "human"), subsets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--methods", nargs="+", choices=METHODS, default=METHODS, help="tested against the first"
    )
    parser.add_argument("--out", type=Path, help="keep the maps, as OUT/<method>/<topic>.cmap")
    parser.add_argument("--skip-held-out", action="store_true", help="leave those topics unread")
    parser.add_argument(
        "--shortlist", type=int, default=pipeline.SHORTLIST, help="phrases to encode; 0 is all"
    )
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        main(**vars(parser.parse_args()))
    except GistmapError as error:
        raise SystemExit(f"Error: {error}") from error
