"""Rebuild the model of a link's confidence: python training/confidence.py DATA [--sample FILE]

DATA holds maps/docs/<topic>/ and ../papers/. The verdicts in labels/links.tsv are model-labelled,
by rubric.md. They name a link by a digest of its sentence and wording, so they quote no text.
With --sample, write links that have no verdict yet, to be labelled.
"""

import argparse
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from gistmap import extraction, pipeline
from gistmap.extraction import Extractor, cut
from gistmap.grouper import Grouper
from gistmap.records import Link, Sentence
from gistmap.selection import Ranker, describe
from gistmap.storage import find_parser
from gistmap.work import Work

HERE = Path(__file__).parent
A_TOPIC = 50


def folder_of(data: Path, topic: str) -> Path:
    special = {"sleep": HERE.parent / "examples" / "sleep", "papers": data.parent / "papers"}
    return special.get(topic, data / "maps" / "docs" / topic)


def extract(data: Path, topic: str) -> dict[int, list[Sentence]]:
    """Past the cache, which does not keep the cues."""
    return {
        text.document.id: [s for piece in extractor().extract([*cut(text.passages)]) for s in piece]
        for text in pipeline.read(Work(workers=1), folder_of(data, topic))
    }


@cache
def extractor() -> Extractor:
    return Extractor(find_parser())


def wording(link: Link) -> str:
    return f"{link.source.label} / {link.label} / {link.target.label}"


def digest(sentence: str, link: Link) -> str:
    return hashlib.sha256(f"{sentence} {wording(link)}".encode()).hexdigest()[:10]


def sample(data: Path, topic: str, labelled: set[str], cue: str | None) -> Iterator[str]:
    """Links that a map might use: the best of each pair of concepts that rank high."""
    corpus = extract(data, topic)
    graph = pipeline.connect(corpus, Grouper("lemma", fitting=False))
    ranks = np.argsort(np.argsort(-Ranker.shipped().score(describe(graph)), kind="stable"))
    best = (max(found, key=lambda s: s.link.confidence) for found in graph.statements.values())
    fresh = [s for s in best if digest(s.sentence.text, s.link) not in labelled]
    fresh.sort(key=lambda s: max(ranks[s.source], ranks[s.target]) / (0.1 + s.link.confidence) ** 2)
    if cue:
        fresh.sort(key=lambda s: cue not in s.link.cues)
    for statement in fresh[:A_TOPIC]:
        name = digest(statement.sentence.text, statement.link)
        yield f"{topic}\t{name}\t{wording(statement.link)}\t{statement.evidence().sentence}\n"


def train(data: Path, verdicts: dict[tuple[str, str], str]) -> None:
    cases = {
        (topic, name): link
        for topic in sorted({topic for topic, _ in verdicts})
        for sentences in extract(data, topic).values()
        for sentence in sentences
        for proposition in sentence.propositions
        for link in proposition.links
        if (topic, name := digest(sentence.text, link)) in verdicts
    }
    vectorizer = DictVectorizer(sparse=False)
    cues = vectorizer.fit_transform([dict.fromkeys(link.cues, 1) for link in cases.values()])
    # There are many verbs and few examples of each, so their weights are held back further.
    scale = np.array([0.6 if cue.startswith("says") else 1 for cue in vectorizer.feature_names_])
    cues *= scale
    good = np.array([verdicts[case] == "ok" for case in cases])
    model = LogisticRegression(C=0.3, max_iter=1000)
    topics = [topic for topic, _ in cases]
    held_out = cross_val_predict(
        model, cues, good, groups=topics, cv=GroupKFold(10), method="predict_proba"
    )[:, 1]
    print(
        f"{len(cases)} of {len(verdicts)} labelled links are still found; {good.mean():.0%} good."
    )
    print(f"On topics held out, AUC {roc_auc_score(good, held_out):.3f}, and by confidence:")
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        band = (low <= held_out) & (held_out < low + 0.2)
        print(f"  {low:.1f} to {low + 0.2:.1f}: {good[band].mean():.0%} of {band.sum()} are good")

    model.fit(cues, good)
    weights = zip(
        vectorizer.feature_names_, (model.coef_[0] * scale).round(2).tolist(), strict=True
    )
    stored = {
        "bias": round(model.intercept_[0], 2),
        "weights": {cue: weight for cue, weight in weights if abs(weight) >= 0.05},
    }
    target = Path(extraction.__file__).with_name("confidence.json")
    target.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sample", type=Path, metavar="FILE")
    parser.add_argument("--topics", nargs="*", default=[], help="Those to sample.")
    parser.add_argument("--cue", help="Sample the links with this cue first.")
    options = parser.parse_args()
    rows = map(str.split, (HERE / "labels" / "links.tsv").read_text("utf-8").splitlines())
    verdicts = {(topic, name): verdict for topic, name, verdict in rows}
    if options.sample:
        labelled = {name for _, name in verdicts}
        lines = (
            line
            for topic in options.topics
            for line in sample(options.data, topic, labelled, options.cue)
        )
        options.sample.write_text("".join(lines), "utf-8")
    else:
        train(options.data, verdicts)


if __name__ == "__main__":
    main()
