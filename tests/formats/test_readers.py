import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gistmap import GistmapError, load_map
from gistmap.cli import app
from gistmap.evaluation.layouts import find_documents, find_references
from gistmap.formats._files import READERS
from gistmap.records import Remark

SAMPLES = sorted((Path(__file__).parents[3] / "shared/data/cxl").glob("*.cxl"))
CXL = """<?xml version="1.0" encoding="UTF-8"?>
<cmap xmlns="http://cmap.ihmc.us/xml/cmap/"><map>
  <concept-list>
    <concept id="a" label="the café"/> <concept id="b" label="green&#xa; tea"/>
    <concept id="c" label="cake"/> <concept id="d" label="cake"/> <concept id="e" label="alone"/>
  </concept-list>
  <linking-phrase-list><linking-phrase id="p" label="serves"/></linking-phrase-list>
  <connection-list>
    <connection from-id="a" to-id="p"/> <connection from-id="p" to-id="b"/>
    <connection from-id="p" to-id="c"/> <connection from-id="p" to-id="a"/>
    <connection from-id="b" to-id="d"/>
  </connection-list>
</map></cmap>
"""
TRIPLES = [
    ("the café", "serves", "green tea"),
    ("the café", "serves", "cake"),
    ("green tea", "", "cake"),
]


@pytest.fixture
def cafe(tmp_path):
    (tmp_path / "cafe.cxl").write_text(CXL, encoding="utf-8")
    return tmp_path / "cafe.cxl"


def test_cxl_shares_phrases_and_merges_equal_labels(cafe):
    concept_map = load_map(cafe)
    assert concept_map.propositions == TRIPLES
    assert [c.label for c in concept_map.concepts] == ["the café", "green tea", "cake", "alone"]


@pytest.mark.skipif(not SAMPLES, reason="no maps from CmapTools beside the checkout")
def test_maps_from_cmaptools_read_to_their_propositions():
    for path in SAMPLES:
        lines = path.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
        assert sorted(map("\t".join, load_map(path).propositions)) == sorted(lines)


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_saved_again_on_windows_is_the_same(cafe, ending, encoding):
    path = cafe.with_suffix(ending)
    if path != cafe:
        load_map(cafe).save(path)
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load_map(path).propositions == TRIPLES


@pytest.mark.parametrize("ending", READERS)
def test_a_damaged_copy_gives_a_map_or_our_error(bees, tmp_path, ending):
    path, rng = tmp_path / f"map{ending}", random.Random(0)
    bees.save(path)
    whole = path.read_bytes()
    for _ in range(150):
        at = rng.randrange(len(whole))
        path.write_bytes(
            whole[:at] + rng.randbytes(rng.randrange(2)) + whole[at + rng.randrange(9) :]
        )
        with suppress(GistmapError):
            load_map(path).save(tmp_path / "copy.md")


def test_convert_rebuilds_the_same_page(bees, tmp_path):
    (hub, *concepts), (made, *relations) = bees.concepts, bees.relations
    remarks = (Remark("bees", "do not make", "honey", made.evidence),)
    full = replace(
        bees,
        concepts=(replace(hub, documents=(7, 4), more=remarks), *concepts),
        relations=(replace(made, documents=(4, 7), contrary=remarks), *relations),
        alternatives=(replace(bees, documents=(), settings={}),),
    )
    saved, page, rebuilt = (tmp_path / name for name in ("a.json", "a.html", "b.html"))
    full.save(saved)
    full.save(page)
    assert load_map(saved) == full
    assert CliRunner().invoke(app, ["convert", str(saved), "-o", str(rebuilt)]).exit_code == 0
    assert rebuilt.read_bytes() == page.read_bytes()


def test_convert_never_overwrites_its_input(cafe):
    result = CliRunner().invoke(app, ["convert", str(cafe), "-o", str(cafe)])
    assert "one of the inputs" in str(result.exception)
    assert cafe.read_text(encoding="utf-8") == CXL


def test_references_come_in_any_format_and_are_never_documents(bees, tmp_path):
    for name in "a/a.cxl", "b/b.json", "c/c.json", "c/c.cmap":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        bees.save(tmp_path / name)
    (tmp_path / "a/a.cxl").write_text(CXL, encoding="utf-8")
    (tmp_path / "a/a.json").write_text('[{"text": "Bees make honey."}]')
    assert [p.name for p in find_references(tmp_path).values()] == ["a.cxl", "b.json", "c.cmap"]
    assert find_documents(tmp_path, "a") == [tmp_path / "a/a.json"]
