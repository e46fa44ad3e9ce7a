import shutil
import subprocess

import pytest

from gistmap.errors import ModelError
from gistmap.evaluation import meteor
from gistmap.evaluation.overlap import Score

A, B, C = ("cells", "hold", "water"), ("dogs", "chase", "cats"), ("rain", "feeds", "rivers")


@pytest.fixture
def jar(tmp_path, monkeypatch):
    path = tmp_path / "meteor-1.5.jar"
    path.touch()
    monkeypatch.setenv(meteor.JAR_VARIABLE, str(path))
    return path


def test_each_proposition_takes_its_best_match_in_one_run(jar, monkeypatch):
    runs = []

    def java(command, **options):
        lines = [path.read_text("utf-8").splitlines() for path in command[4:6]]
        runs.append(len(lines[0]))
        scores = ["1.0" if s == r else "2.5E-1" for s, r in zip(*lines, strict=True)]
        output = "".join(f"Segment {n} score:\t{score}\n" for n, score in enumerate(scores, 1))
        return subprocess.CompletedProcess(command, 0, output, "")

    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setattr(subprocess, "run", java)
    scores = meteor.meteor_match([([A, B], [A, B, C]), ([], [A]), ([A], [A])])
    assert scores == [Score.of(1, 0.75), (0, 0, 0), (1, 1, 1)]
    assert runs == [6]


def test_without_java(jar, monkeypatch):
    monkeypatch.setenv("PATH", str(jar.parent))
    with pytest.raises(ModelError, match="needs Java"):
        meteor.meteor_match([([A], [A])])


def test_without_the_extra(monkeypatch):
    def absent(name):
        raise meteor.PackageNotFoundError(name)

    monkeypatch.delenv(meteor.JAR_VARIABLE, raising=False)
    monkeypatch.setattr(meteor, "distribution", absent)
    with pytest.raises(ModelError, match=r"\[meteor\].*GISTMAP_METEOR"):
        meteor.find_jar()


@pytest.mark.skipif(not shutil.which("java"), reason="Java is not on PATH")
def test_a_damaged_jar(jar):
    with pytest.raises(ModelError, match=r"meteor-1.5.jar failed: [^\n]*$"):
        meteor.meteor_match([([A], [A])])
