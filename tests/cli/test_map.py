import shutil
import subprocess
import sys

import pytest


def test_names_order_and_hash_seed_do_not_change_the_map(run, examples, tmp_path):
    files = sorted(examples.iterdir())[:4]
    renamed = [tmp_path / f"{9 - at}{file.suffix}" for at, file in enumerate(files)]
    for file, copy in zip(files, renamed, strict=True):
        shutil.copy(file, copy)
    printed = run("map", *files, "--size", 12, PYTHONHASHSEED="1")
    saved = run("map", *renamed, "--size", 12, "-o", tmp_path / "map.cmap", PYTHONHASHSEED="2")
    assert (printed.returncode, saved.returncode, saved.stdout) == (0, 0, "")
    assert printed.stdout.count("\n") >= 11
    assert printed.stdout == (tmp_path / "map.cmap").read_text("utf-8")
    assert "\x1b" not in printed.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["missing"], 1, "no such file"),
        (["empty"], 1, "is empty"),
        (["a.txt", "-o", "map.xyz"], 2, ".html"),
        (["a.txt", "-o", "nowhere/map.html"], 1, "no folder"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, monkeypatch, arguments, code, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.txt").write_text("Cells contain ribosomes.")
    result = run("map", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert words in result.stderr


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "gistmap", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "numba", "onnxruntime", "numpy"}
