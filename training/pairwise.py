"""Rebuild the shipped pair classifiers: python training/pairwise.py DATA [--report]

DATA holds sets as .tsv files: a header, then a topic, a mention and its cluster on each line.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from gistmap import grouping
from gistmap.english.lemmas import lemma_key
from gistmap.grouping._local_search import local_search
from gistmap.grouping._pair_features import Feature, blocks, pair_features
from gistmap.grouping._pairwise import Classifier
from gistmap.lexicons import load_wordnet
from gistmap.vectors import Encoder, open_encoder

METHODS = {
    "pairwise": ["cosine", "edit", "stems", "wordnet", "lsa"],
    "pairwise-cosine": ["cosine"],
}

# True probabilities give the best F1 when cut at half that F1: here, near 1/4. Counting every
# match three times moves that cut to 1/2.
MATCH_WEIGHT = 3

# Nearly all pairs are plain strangers, so a few are drawn to stand for the rest.
STRANGER_COSINE = 0.5
STRANGER_SHARE = 0.01


class Topic(NamedTuple):
    """Mentions that may corefer, with one phrase for each lemma key."""

    features: dict[str, Feature]
    counts: csr_array
    """(phrases, clusters): how many mentions."""


class Sample(NamedTuple):
    """Pairs of phrases. One whose mentions are ambiguous is partly a match and partly not."""

    features: dict[str, np.ndarray]
    matches: np.ndarray
    mismatches: np.ndarray


def read_set(path: Path, encoder: Encoder) -> list[Topic]:
    topics = defaultdict(list)
    for line in path.read_text("utf-8").splitlines()[1:]:
        topic, mention, cluster = line.split("\t")
        topics[topic].append((mention, cluster))
    return [make_topic(*zip(*rows, strict=True), encoder) for rows in topics.values()]


def make_topic(mentions: tuple[str, ...], clusters: tuple[str, ...], encoder: Encoder) -> Topic:
    keys = list(map(lemma_key, mentions))
    _, first, rows = np.unique(keys, return_index=True, return_inverse=True)
    _, columns = np.unique(clusters, return_inverse=True)
    phrases = [mentions[row].lower() for row in first]
    features = pair_features(phrases, encoder.encode(phrases), load_wordnet())
    return Topic(features, csr_array((np.ones(len(rows)), (rows, columns))))


def draw_sample(topics: list[Topic]) -> Sample:
    """Weighted so that the matches of any set sum to the same, and every set has an equal say."""
    rng = np.random.default_rng(0)
    values, matches, weights = defaultdict(list), [], []
    for features, counts in topics:
        shares = (counts / counts.sum(axis=1)[:, None]).tocsr()
        for rows, columns in blocks(shares.shape[0]):
            block = {name: feature(rows, columns) for name, feature in features.items()}
            match = (shares[rows] @ shares[columns].T).toarray()
            chance = np.where((match > 0) | (block["cosine"] > STRANGER_COSINE), 1, STRANGER_SHARE)
            drawn = np.triu(rng.random(chance.shape) < chance, 1)
            for name in block:
                values[name].append(block[name][drawn])
            matches.append(match[drawn])
            weights.append(1 / chance[drawn])
    match, weight = np.concatenate(matches).clip(0, 1), np.concatenate(weights)
    weight /= match.sum()
    columns = {name: np.concatenate(parts) for name, parts in values.items()}
    return Sample(columns, weight * match, weight * (1 - match))


def fit(samples: list[Sample], names: list[str]) -> Classifier:
    pairs = np.vstack([np.column_stack([s.features[name] for name in names]) for s in samples])
    weights = np.concatenate(
        [MATCH_WEIGHT * s.matches for s in samples] + [s.mismatches for s in samples]
    )
    rows = np.flatnonzero(weights)
    # The loss is a mean over mostly strangers, so its gradient is small long before the optimum.
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    model.fit(pairs[rows % len(pairs)].astype(float), rows < len(pairs), weights[rows])
    *slopes, bias = np.append(model.coef_, model.intercept_).round(3).tolist()
    return Classifier(dict(zip(names, slopes, strict=True)), bias)


def pairwise_f1(classifier: Classifier, topics: list[Topic]) -> float:
    """In percent, over the pairs of mentions within each topic."""
    pairs = Counter()
    for features, counts in topics:
        n = counts.shape[0]
        groups = local_search(classifier.gains(features, n, 0.5))
        table = csr_array((np.ones(n), (groups, np.arange(n)))) @ counts
        sizes = {"right": table.data, "found": table.sum(axis=1), "true": table.sum(axis=0)}
        pairs.update({name: size @ (size - 1) / 2 for name, size in sizes.items()})
    return 200 * pairs["right"] / (pairs["found"] + pairs["true"])


def report(sets: dict[str, list[Topic]], samples: dict[str, Sample]) -> None:
    print(f"{'pairwise F1':32}", *(f"{name:>10}" for name in [*sets, "mean"]))
    for method, names in METHODS.items():
        trained = dict.fromkeys(sets, Classifier.shipped(method))
        held_out = {
            name: fit([samples[other] for other in sets if other != name], names) for name in sets
        }
        for title, classifiers in {"as trained": trained, "set left out": held_out}.items():
            scores = [pairwise_f1(classifiers[name], sets[name]) for name in sets]
            print(
                f"{method + ', ' + title:32}", *(f"{f:10.1f}" for f in [*scores, np.mean(scores)])
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--report", action="store_true", help="also print each set's pairwise F1")
    options = parser.parse_args()
    paths = sorted(options.data.glob("*.tsv"))
    if len(paths) < 1 + options.report:
        parser.error(f"{options.data} needs a .tsv file to train on, and two for a report")

    encoder = open_encoder("phrases")
    sets = {path.stem: read_set(path, encoder) for path in paths}
    samples = {name: draw_sample(topics) for name, topics in sets.items()}
    stored = {key: asdict(fit(list(samples.values()), names)) for key, names in METHODS.items()}
    target = Path(grouping.__file__).with_name("pairwise.json")
    target.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
    if options.report:
        report(sets, samples)


if __name__ == "__main__":
    main()
