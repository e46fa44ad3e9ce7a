import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from gistmap.cli import app
from gistmap.errors import InputError, OutputError, UsageError
from gistmap.tables import read_table

TABLE = "id,keyword,shop\n1,cars,north\n2,the car,north\n3,tea,north\n4,Cars,south\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TABLE)


def group(line, stdin=None):
    arguments = ["group", "--method", "lemma", *line.split()]
    result = CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def saved(array, save=np.save):
    file = io.BytesIO()
    save(file, array)
    return file.getvalue()


def test_rows_are_kept_and_gain_two_columns():
    result = group("in.csv")
    rows = [line.rsplit(",", 2) for line in result.stdout.splitlines()]
    old, numbers, labels = zip(*rows, strict=True)
    assert list(old) == TABLE.splitlines()
    assert numbers == ("group", "0", "0", "1", "0")
    assert (labels[0], labels[3]) == ("group_label", "tea")
    assert result.stderr == "Grouping the column 'keyword'\n4 rows in 2 groups\n"


def test_within_prefix_and_merges():
    assert not group("in.csv --within shop --prefix my_ -o out.xlsx --merges why.tsv").stdout
    assert read_table("out.xlsx").column("my_group") == ["0", "0", "1", "2"]
    merges = read_table("why.tsv")
    assert merges.columns == ["phrase", "other", "reason", "cosine"]
    assert [set(row[:2]) for row in merges.rows] == [{"cars", "the car"}]


def test_a_list_on_standard_input_comes_back_as_tsv():
    result = group("-", stdin="tea, green\ncars\n")
    assert result.stdout == "phrase\tgroup\tgroup_label\ntea, green\t0\ttea, green\ncars\t1\tcars\n"


def test_a_doubtful_header_is_pointed_out():
    Path("in.csv").write_text("cars,3\ncar,4\n")
    assert "--no-header" in group("in.csv").stderr
    assert "2 rows in 1 group\n" in group("in.csv --no-header").stderr


def test_only_the_given_options_are_passed_on(monkeypatch):
    from gistmap.jobs import group as merging

    seen, real = {}, merging.group

    def spy(phrases, **options):
        seen.update(options)
        return real(phrases, method="lemma")

    monkeypatch.setattr(merging, "group", spy)
    np.save("v.npy", np.eye(4))
    group("in.csv --seed 0 --bits 17 --no-guards --embeddings v.npy")
    assert (seen["seed"], seen["bits"], seen["guards"]) == (0, 17, False)
    assert (seen["embeddings"] == np.eye(4)).all()
    assert "window" not in seen


@pytest.mark.parametrize(
    ("line", "stdin", "error", "message"),
    [
        ("in.csv --column word", None, InputError, "'id', 'keyword', 'shop'"),
        ("in.csv -o in.csv", None, OutputError, "one of the inputs"),
        ("in.csv --merges none/m.csv", None, OutputError, "no folder"),
        ("in.csv -o a.csv --merges ./a.csv", None, UsageError, "its own file"),
        ("gone.csv -o a.png", None, UsageError, r"\.csv"),
        ("in.csv --vectors words --embeddings v.npy", None, UsageError, "give one"),
        ("-", "city\tland\nRome\tItaly\n", UsageError, "--column .*'city', 'land'"),
        ("-", "phrase,group\ncars,1\n", UsageError, "--prefix"),
        ("-", "phrase,id\n", InputError, "only a header"),
    ],
)
def test_errors_offer_the_fix(line, stdin, error, message):
    with pytest.raises(error, match=message):
        group(line, stdin)
    assert Path("in.csv").read_text() == TABLE


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.eye(3)), "3 vectors but in.csv has 4 rows"),
        (saved(np.diag([1, 1, np.nan, 1])), r"NaN or infinity in row 3 \(for line 4"),
        (saved(np.ones(4)), r"shape \(4,\)"),
        (saved(np.array([{}] * 4)), "not a .npy file of numbers"),
        (saved(np.eye(4), np.savez), "archive"),
        (saved(np.eye(4))[:-8], "damaged"),
        (b"", "damaged"),
    ],
    ids=["count", "nan", "flat", "objects", "archive", "cut", "empty"],
)
def test_bad_embeddings_are_named(data, message):
    Path("v.npy").write_bytes(data)
    with pytest.raises(InputError, match=rf"v\.npy.*{message}"):
        group("in.csv --embeddings v.npy")


def test_a_closed_pipe_is_no_error():
    command = [sys.executable, "-m", "gistmap", "group", "in.csv", "--method", "lemma"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read().splitlines() == [b"Grouping the column 'keyword'"]
    assert process.returncode == 0


def test_help_has_an_example_and_imports_nothing_heavy(run):
    result = run("group", "--help", PYTHONPROFILEIMPORTTIME="1")
    assert "Example: gistmap group" in result.stdout
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert not imported & {"numpy", "numba", "openpyxl", "spacy"}


def test_both_ends_of_an_edge_list_are_grouped_together():
    Path("edges.csv").write_text("from,to\ncars,roads\nroad,towns\nroads,cars\n")
    assert group("edges.csv --column from --column to").stdout.splitlines() == [
        "from,to,from_group,from_group_label,to_group,to_group_label",
        "cars,roads,0,cars,1,roads",
        "road,towns,1,roads,2,towns",
        "roads,cars,1,roads,0,cars",
    ]
