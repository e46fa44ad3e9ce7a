from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import gistmap
from gistmap.cli import app
from gistmap.errors import InputError, OutputError, UsageError


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("car 1 0 0\nAuto 0 1 0\nwagon 0 0 1\ntea 1 1 1\n")
    Path("fine.txt").write_text("car auto\nlorry truck\n")
    Path("coarse.txt").write_text("car wagon\nauto wagon\n")
    Path("opposites.txt").write_text("car tea\n")


def fit(line):
    result = CliRunner().invoke(app, ["fit", *line.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("--antonyms opposites.txt", {"antonyms": "opposites.txt"}),
        ("--weight 2 --weight 0.5 --no-whiten", {"weights": [2, 0.5]}),
        (
            "--method coarse2fine --gamma 1 --gamma 0.2 --alpha 2 --iterations 3",
            {"method": "coarse2fine", "weights": [1, 0.2], "alpha": 2, "iterations": 3},
        ),
    ],
)
def test_the_command_does_what_the_function_does(line, options):
    fit(f"in.txt --layer fine.txt --layer coarse.txt -o out.bin {line}")
    written = gistmap.load_vectors("out.bin")
    expected = gistmap.fit("in.txt", ["fine.txt", "coarse.txt"], **options).vectors
    assert list(written.words) == ["car", "Auto", "wagon", "tea"]
    assert np.array_equal(written.matrix, expected.matrix)


def test_coverage_and_notes_go_to_standard_error(run):
    done = run("fit", "in.txt", "--layer", "fine.txt", "-o", "out.txt")
    assert (done.returncode, done.stdout) == (0, "")
    assert "fine.txt: the vectors cover 2 of 4 terms (50%)" in done.stderr
    assert "too small" in done.stderr


@pytest.mark.parametrize(
    ("output", "error"),
    [
        ("in.txt", OutputError),
        ("fine.txt", OutputError),
        ("opposites.txt", OutputError),
        ("nowhere/out.txt", OutputError),
        ("out.docx", UsageError),
    ],
)
def test_the_output_is_checked_before_anything_is_read(output, error):
    with pytest.raises(error, match=output):
        fit(f"in.txt --layer absent.txt --layer fine.txt --antonyms opposites.txt -o {output}")


def test_nothing_is_written_when_nothing_is_covered():
    Path("french.txt").write_text("voiture bagnole\n")
    with pytest.raises(InputError, match=r"in\.txt.*french\.txt: 0 of 2 terms"):
        fit("in.txt --layer french.txt -o out.txt")
    assert not Path("out.txt").exists()


def test_threads_and_hash_seed_change_no_byte(run):
    matrix = np.random.default_rng(0).standard_normal((3000, 300), np.float32)
    gistmap.WordVectors([f"w{i}" for i in range(3000)], matrix).save("in.bin")
    Path("fine.txt").write_text("".join(f"w{i} w{i // 3}\n" for i in range(1, 900)))
    for n in "12":
        settings = dict.fromkeys(["PYTHONHASHSEED", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], n)
        done = run("fit", "in.bin", "--layer", "fine.txt", "-o", f"{n}.bin", **settings)
        assert "whitened" in done.stderr
    assert Path("1.bin").read_bytes() == Path("2.bin").read_bytes()
