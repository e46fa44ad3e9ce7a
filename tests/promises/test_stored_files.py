"""Files as users stored them with format 1. Never change these: a new format adds a folder."""

import json
from pathlib import Path

import numpy as np
import pytest

import gistmap
from gistmap import pipeline
from gistmap.grouper import Grouper
from gistmap.selection import Ranker, describe

STORED = Path(__file__).with_name("format-1")


def holds(new, old):
    """Whether nothing of `old` is lost or changed. Objects may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_map_opens_whole(tmp_path):
    concept_map = gistmap.load_map(STORED / "map.json")
    concept_map.save(tmp_path / "map.json")
    concept_map.save(tmp_path / "map.html")
    old, new = (json.loads((folder / "map.json").read_bytes()) for folder in (STORED, tmp_path))
    assert holds(new, old | {"format": new["format"]})


@pytest.mark.parametrize("name", ["map.cmap", "map.cxl"])
def test_exported_maps_keep_their_propositions(name):
    whole = gistmap.load_map(STORED / "map.json")
    assert sorted(gistmap.load_map(STORED / name).propositions) == sorted(whole.propositions)


def test_a_ranker_keeps_every_weight_and_still_knows_its_topic(examples):
    stored = json.loads((STORED / "ranker.json").read_bytes())
    ranker = Ranker.load(STORED / "ranker.json")
    assert (ranker.bias, ranker.weights) == (stored["bias"], stored["weights"])
    graph = pipeline.connect(pipeline.parse(examples), Grouper(threshold=pipeline.THRESHOLD))
    best = np.argsort(-ranker.score(describe(graph)))[:20]
    assert {"sleep", "caffeine", "melatonin"} <= {graph.members[c][0].key for c in best}


def test_corrections_keep_their_effect():
    phrases = ["nap", "siesta", "doctor", "physician", "café", "=1+1", "people", "sleep"]
    found = gistmap.group(phrases, corrections=STORED / "corrections.csv")
    labels = [found.labels[group] for group in found.groups]
    assert labels == ["siesta", "siesta", "doctor", "physician", "bar, or café", "two", "", "sleep"]
    texts = ["Enzymes are proteins. Most cells contain enzymes. Naps improve sleep."]
    pinned = gistmap.summarize(texts=texts, size=2, corrections=STORED / "corrections.csv")
    assert "sleep" in [concept.label for concept in pinned.concepts]


@pytest.mark.parametrize("ending", [".gmvec", ".txt", ".vec", ".bin", ".bin.gz"])
def test_vectors_keep_every_word_and_bit(ending):
    vectors = gistmap.load_vectors(STORED / f"vectors{ending}")
    assert list(vectors) == ["the", "café", "ice cream" if ending == ".gmvec" else "ice_cream"]
    expected = np.float32([[1, -0.5], [1e-30, 3.1415927], [0, 1e30]])
    assert vectors.matrix.tobytes() == expected.tobytes()
