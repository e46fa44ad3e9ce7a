import json
from dataclasses import asdict
from pathlib import Path

import pytest
from typer.testing import CliRunner

import gistmap
from gistmap.cli import app
from gistmap.jobs.extract import flatten
from gistmap.records import Document, Link, Mention, Proposition, Sentence

TEXT = "Cells contain ribosomes. If the café closes, workers lose wages."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, "utf-8")


def extract(line):
    return CliRunner().invoke(app, ["extract", *line.split()], catch_exceptions=False).stdout


def test_file_output_and_function_agree():
    assert extract("a.txt -o a.jsonl") == ""
    assert extract("a.txt") == Path("a.jsonl").read_text("utf-8")
    rows = [json.loads(line) for line in Path("a.jsonl").read_bytes().splitlines()]
    assert rows == [asdict(c) | {"document": "a.txt"} for c in gistmap.extract(texts=TEXT)]
    assert {row["status"] for row in rows} == {"fact", "conditional"}
    assert (rows[0]["relation"], rows[0]["object_concept"]) == ("contain", "ribosomes")


@pytest.mark.parametrize(
    ("line", "words"), [("a.txt -o a.txt", ".jsonl"), ("b.jsonl -o b.jsonl", "one of the inputs")]
)
def test_an_input_is_never_overwritten(line, words):
    Path("b.jsonl").touch()
    with pytest.raises(gistmap.GistmapError, match=words):
        extract(line)


def flat(subject, rest, *ends):
    links = [Link(Mention(a, (0, 0)), "label", Mention(b, (0, 0)), (0, 0)) for a, b in ends]
    row = flatten(Document(0, "a"), Sentence(""), Proposition(subject, "is", rest, "fact", links))
    return row.subject_concept, row.object_concept, row.inverse, row.confidence


@pytest.mark.parametrize(
    ("subject", "rest", "link", "expected"),
    [
        ("the cell", "a unit of life", ("cell", "unit"), ("cell", "unit", False)),
        ("lysosomes", "organelles", ("organelles", "lysosomes"), ("lysosomes", "organelles", True)),
        ("nerve cells", "cells", ("cells", "nerve cells"), ("nerve cells", "cells", True)),
        ("it", "a unit", ("cell", "unit"), ("cell", "unit", False)),
    ],
)
def test_concepts_follow_the_clause_whichever_way_the_link_runs(subject, rest, link, expected):
    assert flat(subject, rest, link, ("worse", "link")) == (*expected, 1)


def test_a_clause_without_a_link():
    assert flat("it", "late") == (None, None, False, 0)
