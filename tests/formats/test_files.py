import json
import os
import subprocess
import sys

import pytest

from gistmap.errors import InputError, OutputError, UsageError
from gistmap.formats import check_ending, load_map, write_map
from gistmap.formats._files import WRITERS
from gistmap.records import ConceptMap


def run(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("map.cmap", b"bees\tmake\thoney\nworker bees\tare\tbees\n"),
        ("map.json", b'{\n  "format": 1'),
        ("map.svg", b"<svg"),
        ("map.PNG", b"\x89PNG"),
        ("map.Pdf", b"%PDF"),
        ("map.html", b"<!doctype html>"),
    ],
)
def test_the_ending_picks_the_format(bees, tmp_path, name, start):
    write_map(bees, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("ending", WRITERS)
def test_every_format_takes_awkward_and_empty_maps(awkward, tmp_path, ending):
    write_map(awkward, tmp_path / f"awkward{ending}")
    write_map(ConceptMap((), ()), tmp_path / f"empty{ending}")


@pytest.mark.parametrize("name", ["map.docx", "map"])
def test_an_unknown_ending_lists_the_known_ones(name):
    with pytest.raises(UsageError, match=r"\.html, \.svg, \.png, \.pdf, \.json, .* or \.md"):
        check_ending(name)


def test_checking_an_ending_imports_nothing_heavy():
    code = "import sys, gistmap.formats as f; f.check_ending('a.png'); print(*sys.modules)"
    assert not {b"numpy", b"numba", b"networkx", b"pygraphviz"} & set(run(code).stdout.split())


def test_a_missing_folder_is_an_output_error(bees, tmp_path):
    with pytest.raises(OutputError):
        write_map(bees, tmp_path / "nowhere" / "map.json")


def test_writing_is_silent_and_repeatable_across_hash_seeds(typical, tmp_path):
    write_map(typical(12), tmp_path / "map.json")
    code = (
        "import sys, gistmap.formats as f\n"
        "for path in sys.argv[2:]: f.write_map(f.load_map(sys.argv[1]), path)"
    )
    contents = []
    for seed in "12":
        paths = [tmp_path / f"{seed}{ending}" for ending in WRITERS]
        assert not run(code, tmp_path / "map.json", *paths, PYTHONHASHSEED=seed).stderr
        contents.append([path.read_bytes() for path in paths])
    assert contents[0] == contents[1]


def test_json_round_trips(bees, awkward, tmp_path):
    for concept_map in bees, awkward:
        write_map(concept_map, tmp_path / "map.json")
        assert load_map(tmp_path / "map.json") == concept_map


def test_json_keeps_its_published_keys(bees, tmp_path):
    write_map(bees, tmp_path / "map.json")
    data = json.loads((tmp_path / "map.json").read_bytes())
    assert " ".join(data) == "format settings documents concepts relations alternatives generator"
    assert " ".join(data["documents"][0]) == "id path part title words status reason"
    assert " ".join(data["concepts"][0]) == "id label aliases score documents more"
    relation = "source target label implied evidence documents contrary"
    assert " ".join(data["relations"][0]) == relation
    assert " ".join(data["relations"][0]["evidence"][0]) == "document page sentence spans"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.update(format=2, concepts=None), "format 2.*upgrade gistmap"),
        (lambda d: d.pop("format"), "not a gistmap map"),
        (lambda d: d.pop("relations"), "no 'relations'"),
        (lambda d: d.update(concepts={}), "concepts should be a list"),
        (lambda d: d["concepts"][1].update(label=3), r"concepts\[1\].label should be text"),
        (lambda d: d["concepts"][1].update(score=float("nan")), "should be a number"),
        (lambda d: d["concepts"][1].update(id=10), "same id"),
        (lambda d: d["documents"][0].update(status="lost"), "one of read, duplicate, skipped"),
        (lambda d: d["documents"].pop(0), "cites document 4"),
        (lambda d: d["relations"][0].update(target=99), "names concept 99"),
        (lambda d: d["relations"][0]["evidence"][0]["spans"].pop(), "should have 3 items"),
        (lambda d: d["relations"][0]["evidence"][0].update(sentence="."), "span outside"),
    ],
)
def test_damage_to_json_is_named(bees, tmp_path, damage, message):
    path = tmp_path / "map.json"
    write_map(bees, path)
    data = json.loads(path.read_bytes())
    damage(data)
    path.write_text(json.dumps(data))
    with pytest.raises(InputError, match=rf"map\.json: .*{message}"):
        load_map(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("map.json", None, "No such file"),
        ("map.json", b'{"format": 1, "conc', "not valid JSON"),
        ("map.json", b"[]", "not a gistmap map"),
        ("map.cmap", b"\xac\xed\x00\x05sr", "export it as a CXL file"),
        ("map.cxl", b"<cmap><map>", "not valid XML"),
        ("map.cxl", b"<html/>", "not a CXL map"),
        ("map.cxl", b'<!DOCTYPE cmap [<!ENTITY a "b">]><cmap><map/></cmap>', "entities"),
        ("map.cmap", b"a\tb\tc\nd\te\n", "line 2"),
        ("map.cmap", b"\n", "no propositions"),
    ],
)
def test_an_unreadable_file_is_explained(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_map(tmp_path / name)


def test_cmap_keeps_one_proposition_a_line(awkward, tmp_path):
    write_map(awkward, tmp_path / "map.cmap")
    labels = [label for _, label, _ in load_map(tmp_path / "map.cmap").propositions]
    assert labels == [
        r.label if r.label.isprintable() else "bell tab line" for r in awkward.relations
    ]


def test_cmap_from_windows_is_read_with_its_hub_first(tmp_path):
    (tmp_path / "map.cmap").write_bytes(b"\xef\xbb\xbfa\tto\thub\r\n\r\nb\tto\thub\r\n")
    assert [c.label for c in load_map(tmp_path / "map.cmap").concepts] == ["hub", "a", "b"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have fonts")
def test_a_machine_with_no_fonts_gets_an_error_not_empty_boxes(bees, tmp_path):
    write_map(bees, tmp_path / "map.json")
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    code = "import sys, gistmap.formats as f; f.write_map(f.load_map(sys.argv[1]), sys.argv[2])"
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run(code, tmp_path / "map.json", tmp_path / "map.png", FONTCONFIG_FILE=config)
    assert b"OutputError: Cannot draw a PNG or PDF" in failure.value.stderr
