from pathlib import Path

import pytest
from typer.testing import CliRunner

from gistmap.cli import app
from gistmap.errors import InputError


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.txt").write_text("cat 1 0\nkitten 9 1\ndog 1 1\ncar 0 1\n")
    Path("bad.txt").write_text("cat 1 0\nkitten 0 1\ndog 1 1\ncar 9 1\n")
    Path("en.txt").write_text("Cat kitten 9\ncat dog 6\ncat car 1\ncat lynx 8\n")
    Path("de.txt").write_text("Katze Hund 6\n")


def similarity(line):
    result = CliRunner().invoke(app, ["similarity", *line.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def test_a_row_for_each_file():
    result = similarity("good.txt en.txt de.txt")
    assert result.stdout.splitlines() == [
        "file    pairs  covered  coverage  spearman",
        "en.txt      4        3     75.0%     1.000",
        "de.txt      1        0      0.0%         -",
    ]
    assert "de.txt: no correlation" in result.stderr


def test_against_adds_the_difference_and_its_interval():
    _, row = similarity("good.txt en.txt --against bad.txt").stdout.splitlines()
    assert row.split()[5:] == ["3", "1.000", "-1.000", "+2.000", "[+2.000,", "+2.000]"]


def test_covering_nothing_is_an_error():
    with pytest.raises(InputError, match="covers none of the pairs"):
        similarity("good.txt de.txt")


def test_pairs_are_checked_before_vectors_are_loaded():
    with pytest.raises(InputError, match=r"Cannot read typo\.txt"):
        similarity("absent.vec typo.txt")
