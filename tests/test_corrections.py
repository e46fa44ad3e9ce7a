import logging
import random

import networkx as nx
import numpy as np
import pytest
from typer.testing import CliRunner

import gistmap
from gistmap.cli import app
from gistmap.errors import InputError, OutputError
from gistmap.selection._pins import pinned_forest
from gistmap.selection._subgraph import Ration

CELLS = (
    "Enzymes are proteins. An enzyme needs water. Most cells contain enzymes. "
    "Cells produce energy. Muscles use energy. Proteins contain nitrogen. Volcanoes emit lava."
)
WORDS = ["oak", "elm", "ash", "fir", "yew", "pine", "lime", "palm", "teak", "birch"]


@pytest.fixture
def rules(tmp_path):
    def write(*lines, header="action,concept,other", name="rules.csv"):
        (tmp_path / name).write_text("\n".join([header, *lines, ""]), encoding="utf-8")
        return tmp_path / name

    return write


def labels(phrases, file, **options):
    found = gistmap.group(phrases, corrections=file, **({"method": "lemma"} | options))
    return [found.labels[group] for group in found.groups]


def mapped(file, **options):
    return gistmap.summarize(texts=CELLS, grouping="lemma", corrections=file, **options)


def test_every_action_in_a_list(rules, caplog):
    caplog.set_level(logging.INFO)
    file = rules(
        "MERGE,Cars,auto,a note",
        "rename,autos,'=Vehicle",
        "merge,van,=vehicle",
        "Keep apart,van,bus",
        ",,,only a note",
        "drop,the thing,",
        "pin,bus,",
        "merge,unicorn,bus",
        header="Action,Concept,Other,Notes",
    )
    phrases = ["car", "auto", "vans", "bus", "things", ""]
    assert labels(phrases, file) == ["=Vehicle"] * 3 + ["bus", "", ""]
    assert "line 8" in caplog.text
    assert caplog.text.count("nothing matches") == 1
    assert "line 9: nothing matches 'unicorn'" in caplog.text
    merges = gistmap.group(phrases, method="lemma", corrections=file).merges()
    assert [merge.reason for merge in merges] == ["correction"] * 2


def test_a_vosviewer_thesaurus(rules):
    lines = "h index\thirsch index", "h-factor\thirsch index", "result\t", "paper"
    file = rules(*lines, header="label\treplace by", name="thesaurus.txt")
    found = labels(["H-index", "h factor", "results", "paper", "ink"], file)
    assert found == ["hirsch index", "hirsch index", "", "", "ink"]


def test_a_rule_reaches_the_whole_group_but_does_not_defeat_another(rules):
    alike = {"method": "lsh-link", "embeddings": np.ones((2, 4))}
    assert labels(["oak", "elm"], rules("rename,elm,Tree"), **alike) == ["Tree", "Tree"]
    assert labels(["oak", "elm"], rules("drop,elm,", "pin,oak,"), **alike) == ["oak", ""]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["merge,a,b", "merge,x,y", "merge,b,c", "apart,c,a"], "lines 2, 4 and 5 both join"),
        (["rename,a,b", "rename,a,c"], "lines 2 and 3 rename"),
        (["drop,a,", "merge,a,b", "pin,b,"], "lines 2, 3 and 4 both drop and pin"),
        (["apart,cell,Cells"], "line 2: .* spellings of one phrase"),
        (["join,a,b"], "line 2: unknown action"),
        (["merge,a,"], "line 2: merge needs"),
        (["drop,a,b"], "line 2: drop takes one"),
    ],
)
def test_wrong_rules_are_refused_before_any_document_is_read(rules, lines, message):
    with pytest.raises(InputError, match=message):
        gistmap.summarize("no such folder", corrections=rules(*lines))


@pytest.mark.parametrize("method", ["lsh-link", "lsh-cw", "lsh", "pairwise-cosine", "lemma"])
def test_merge_and_apart_always_hold(rules, tmp_path, method):
    thesaurus = tmp_path / "synonyms.txt"
    thesaurus.write_text("oak, elm, ash\nfir, yew\n")
    phrases = [*WORDS, "body mass index (BMI)", "BMI", "body mass index"]
    named = [*WORDS, "BMI", "body mass index"]
    for seed in range(15):
        rng = random.Random(seed)
        merged = [rng.sample(named, 2) for _ in range(3)]
        joined = nx.utils.UnionFind()
        for pair in merged:
            joined.union(*pair)
        pairs = [named[-2:], *(rng.sample(named, 2) for _ in range(6))]
        apart = [(a, b) for a, b in pairs if joined[a] != joined[b]]
        file = rules(*(f"merge,{a},{b}" for a, b in merged), *(f"apart,{a},{b}" for a, b in apart))
        vectors = 1 + 0.05 * np.random.default_rng(seed).normal(size=(len(phrases), 8))
        found = gistmap.group(
            phrases, method=method, embeddings=vectors, thesaurus=thesaurus, corrections=file
        )
        group = dict(zip(phrases, found.groups, strict=True))
        assert all(group[a] == group[b] for a, b in merged)
        assert all(group[a] != group[b] for a, b in apart)


def test_pins_are_always_in_the_forest():
    for seed in range(20):
        rng = random.Random(seed)
        graph = nx.gnm_random_graph(16, 18, seed)
        every = {tuple(sorted(pair)): rng.random() for pair in graph.edges}
        sound = {pair: value for pair, value in every.items() if value > 0.3}
        pins = {node for node in rng.sample(range(16), 3) if graph[node]}
        values = np.array([rng.random() for _ in graph])
        forest = nx.Graph(pinned_forest(values, sound, every, rng.randint(2, 8), Ration(), pins))
        assert pins <= set(forest)
        assert nx.is_forest(forest)
        for a in pins:
            assert all(nx.has_path(forest, a, b) == nx.has_path(graph, a, b) for b in pins)


def test_a_corrected_map(rules):
    found = mapped(rules("rename,enzyme,catalyst", "merge,muscle,cells", "drop,nitrogen,"))
    assert {("catalyst", "needs", "water"), ("cells", "contain", "catalyst")} <= {
        *found.propositions
    }
    assert next(c for c in found.concepts if c.label == "catalyst").aliases == ("enzymes",)
    assert "'nitrogen'" not in repr((found.concepts, found.alternatives))
    assert found.settings["corrections"][2] == ["drop", "nitrogen", ""]


def test_pins_outrank_size_and_connectedness(rules, caplog):
    found = mapped(rules("pin,nitrogen,", "pin,muscle,", "pin,lava,"), size=4)
    for each in (found, *found.alternatives):
        assert {"nitrogen", "muscles", "lava"} <= {concept.label for concept in each.concepts}
    assert "8 concepts, not 4" in caplog.text
    assert "in 2 parts" in caplog.text


def test_a_pin_with_no_relation_is_reported(rules, caplog):
    assert len(mapped(rules("pin,lava,", "drop,volcano,"), size=3).concepts) == 3
    assert "line 2: 'lava' is not on the map" in caplog.text


def test_the_file_is_neither_a_document_nor_an_output(rules, tmp_path):
    file, text = rules("drop,water,"), tmp_path / "cells.txt"
    text.write_text(CELLS)
    assert len(gistmap.summarize(tmp_path, corrections=file, grouping="lemma").documents) == 1
    result = CliRunner().invoke(app, ["group", f"{text}", f"--corrections={file}", f"-o{file}"])
    assert isinstance(result.exception, OutputError)


def test_unlink_takes_a_relation_off_the_map_and_out_of_the_remarks(rules, caplog):
    def pairs(concept_map):
        remarks = [(r.source, "", r.target) for c in concept_map.concepts for r in c.more]
        return {(a.lower(), b) for a, _, b in concept_map.propositions + remarks}

    before = pairs(mapped(None, size=None))
    after = pairs(mapped(rules("unlink,Energy,cell", "unlink,lava,nitrogn"), size=None))
    assert before - after == {("cells", "energy")}
    assert "line 3: nothing matches 'nitrogn'. Did you mean 'nitrogen'?" in caplog.text


def test_an_implied_relation_can_be_unlinked_too(rules):
    texts = f"{CELLS} Blood cells carry oxygen. Blood cells lack nuclei."
    for file, implied in (None, 1), (rules("unlink,blood cells,cells"), 0):
        concept_map = gistmap.summarize(texts=texts, grouping="lemma", corrections=file)
        assert sum(relation.implied for relation in concept_map.relations) == implied
