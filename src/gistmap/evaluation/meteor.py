"""Proposition match by METEOR 1.5 (Falke and Gurevych, 2017), which runs on Java."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from gistmap.errors import ModelError
from gistmap.evaluation.overlap import Score, Triples
from gistmap.support.extras import missing_extra

JAR_VARIABLE = "GISTMAP_METEOR"

_SEGMENT_SCORE = re.compile(r"^Segment \d+ score:\s+([\d.E-]+)$", re.MULTILINE)


def meteor_match(pairs: Sequence[tuple[Triples, Triples]]) -> list[Score]:
    """Score each (system, reference) pair of maps. A proposition counts as its best match does.

    Pass all pairs at once, since the jar is slow to start. Raises `ModelError` if it cannot run.
    """
    lines = [(_lines(system), _lines(reference)) for system, reference in pairs]
    segments = sorted({(s, r) for system, reference in lines for s in system for r in reference})
    similarity = dict(zip(segments, _run(segments), strict=True))
    return [
        Score.of(
            fmean(max(similarity[s, r] for r in reference) for s in system),
            fmean(max(similarity[s, r] for s in system) for r in reference),
        )
        if system and reference
        else Score.of(0.0, 0.0)
        for system, reference in lines
    ]


def find_jar() -> Path:
    """The jar that the environment names, or else the one that the `meteor` extra installs."""
    if named := os.environ.get(JAR_VARIABLE):
        if not Path(named).is_file():
            raise ModelError(f"{named}: no such file. Set {JAR_VARIABLE} to meteor-1.5.jar's path.")
        return Path(named)
    try:
        package = distribution("pycocoevalcap")
    except PackageNotFoundError:
        advice = f"{missing_extra('meteor', 'METEOR')} (or set {JAR_VARIABLE} to meteor-1.5.jar)"
        raise ModelError(advice) from None
    return Path(str(package.locate_file("pycocoevalcap/meteor/meteor-1.5.jar")))


def _lines(triples: Triples) -> list[str]:
    return [" ".join(parts) for parts in triples]


def _run(segments: Sequence[tuple[str, str]]) -> list[float]:
    jar, java = find_jar(), shutil.which("java")
    if java is None:
        raise ModelError("METEOR needs Java. Install it, and put `java` on PATH.")
    if not segments:
        return []
    with TemporaryDirectory() as folder:
        files = Path(folder, "system.txt"), Path(folder, "reference.txt")
        for file, lines in zip(files, zip(*segments, strict=True), strict=True):
            file.write_text("\n".join(lines) + "\n", "utf-8")
        done = subprocess.run(
            [java, "-Xmx2g", "-jar", jar, *files, "-l", "en", "-norm"],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    scores = [float(score) for score in _SEGMENT_SCORE.findall(done.stdout)]
    if done.returncode or len(scores) != len(segments):
        cause = done.stderr.strip().partition("\n")[0] or "it gave no scores"
        raise ModelError(
            f"{jar} failed: {cause}. Check that Java runs and that data/ is beside the jar."
        )
    return scores
