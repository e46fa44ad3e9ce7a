import logging
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gistmap.cli import app
from gistmap.errors import GistmapError
from gistmap.jobs import train as learning
from gistmap.selection import Ranker

TEXT = "Cells contain ribosomes. Ribosomes make proteins. Proteins form muscles. Dogs chase cats."


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "gistmap")
    add_topic("a")


def add_topic(name, reference="cells\thold\tribosomes\ncells\tlack\tunicorns\n"):
    Path("corpus", name).mkdir(parents=True, exist_ok=True)
    Path("corpus", name, "text.txt").write_text(TEXT)
    Path("corpus", name, f"{name}.cmap").write_text(reference)


def train(line="corpus corpus -o ranker.json"):
    return CliRunner().invoke(app, ["train", *line.split()], catch_exceptions=False).stdout


def test_one_topic_gets_the_default_cost(caplog):
    assert "1 topic, too few to choose C" in train()
    assert "does not yield 1 of 3 concepts, such as 'unicorns'" in caplog.text
    assert "Skipped" not in caplog.text  # The map was never offered as a document.
    assert Ranker.load("ranker.json").weights.keys() == Ranker.shipped().weights.keys()


def test_three_topics_choose_the_cost():
    add_topic("b")
    add_topic("c")
    assert "chosen by leaving one topic out" in train()


def test_a_map_that_shares_nothing_with_its_text(caplog):
    add_topic("a", "elves\tride\tunicorns\n")
    with pytest.raises(GistmapError, match="nothing to learn"):
        train()
    assert "Left out" in caplog.text
    assert not Path("ranker.json").exists()


def test_a_topic_without_documents():
    Path("corpus/a/text.txt").unlink()
    with pytest.raises(GistmapError, match="a: the folder is empty"):
        train()


def test_without_scikit_learn(monkeypatch):
    monkeypatch.setattr(learning, "find_spec", lambda name: None)
    with pytest.raises(GistmapError, match=r"\[train\]"):
        train()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("corpus corpus -o ranker.txt", "must end in .json"),
        ("corpus corpus -o nowhere/ranker.json", "no folder"),
        ("corpus corpus -o corpus/a/notes.json", "one of the inputs"),
        ("corpus . -o ranker.json", "no reference maps"),
    ],
)
def test_wrong_calls(line, words):
    Path("corpus/a/notes.json").write_text("{}")
    with pytest.raises(GistmapError, match=words):
        train(line)
