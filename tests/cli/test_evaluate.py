import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gistmap.cli import app
from gistmap.errors import InputError

CELLS, DOGS = "cells\thold\twater\n", "dogs\tchase\tcats\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture(autouse=True)
def gold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GISTMAP_METEOR", "absent.jar")
    write({"gold/a/a.cmap": CELLS + DOGS, "gold/b/b.cmap": DOGS})


def evaluate(line):
    result = CliRunner().invoke(app, ["evaluate", "gold", *line.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def strict_f1(line):
    rows = json.loads(evaluate(f"{line} --json"))
    return {row["system"]: row["f1"] for row in rows if row["measure"] == "strict"}


def test_both_layouts_side_by_side_without_meteor(caplog):
    write({"flat/a.cmap": CELLS, "flat/b.cmap": CELLS})
    write({"deep/a/run.cmap": CELLS + DOGS, "deep/b/run.cmap": DOGS})
    assert evaluate("flat deep").splitlines() == [
        "measure   system  precision  recall     F1      p",
        "strict    flat         50.0    25.0   33.3",
        "strict    deep        100.0   100.0  100.0  0.500",
        "ROUGE-2   flat         50.0    25.0   33.3",
        "ROUGE-2   deep        100.0   100.0  100.0  0.500",
        "concepts  flat         50.0    25.0   33.3",
        "concepts  deep        100.0   100.0  100.0  0.500",
    ]
    assert "Left out METEOR. absent.jar: no such file" in caplog.text


@pytest.mark.parametrize("other", [{}, {"mine/a.cmap": "\n"}])
def test_a_missing_or_empty_map_scores_zero(other, caplog):
    write({"mine/b.cmap": DOGS, "mine/c.cmap": DOGS} | other)
    assert strict_f1("mine") == {"mine": 0.5}
    assert "no map for a, so scored zero" in caplog.text
    assert "no reference for c" in caplog.text


def test_several_systems_beside_the_references():
    assert strict_f1("gold") == {"gold": 1}
    write({"gold/b/good.cmap": DOGS, "gold/b/bad.cmap": CELLS})
    assert strict_f1("gold") == {"gold:bad": 0, "gold:good": 0.5}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "mine: no such folder"),
        ({"mine": CELLS}, "mine: not a folder"),
        ({"mine/c.cmap": CELLS}, "no map of any reference topic"),
        ({"mine/a.cmap": "cells hold water\n"}, "a.cmap: line 1"),
    ],
)
def test_bad_systems(files, words):
    write(files)
    with pytest.raises(InputError, match=words):
        evaluate("mine")
