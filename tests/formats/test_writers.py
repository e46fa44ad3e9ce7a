"""Each format is read back by a parser that is not ours, and must show the same labels."""

import csv
import json
import os
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pygraphviz
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from gistmap import load_map
from gistmap.formats._plain import one_line
from gistmap.reading import read_parts
from gistmap.records import Concept, ConceptMap, Document, Evidence, Relation

MERMAID = Path(__file__).parents[2] / ".cache/npm/node_modules/mermaid/dist/mermaid.min.js"
RAW = (
    "say \"hi\" & 'bye'", "back\\slash\\", "</script><!--", "=SUM(A1)", "end", "\\N \\G \\n",
    "bell\x07\ttab\nline\x00", "光合作用", "bees 🐝", "&amp; #35; $$x$$", "- *a* _b_ `c`",
    "1. [a](b) | c", "%%{init}%% fa:fa-car", "direction LR", "@a;+b", "20 °C (wet)",
)  # fmt: skip
LABELS = [one_line(text) for text in RAW]
TRIPLES = [(text, text, LABELS[(i + 1) % len(LABELS)]) for i, text in enumerate(LABELS)]
QUOTATIONS = [f"“{text}” ({text} .txt, p. 2)" for text in LABELS]
RING = ConceptMap(
    tuple(Concept(i, text) for i, text in enumerate(RAW)),
    tuple(
        Relation(i, (i + 1) % len(RAW), text, i == 0, (Evidence(i, 2, text, ((0, 1),) * 3),))
        for i, text in enumerate(RAW)
    ),
    tuple(Document(i, f"{text}\udcff.txt") for i, text in enumerate(RAW)),
)


@pytest.fixture
def saved(tmp_path):
    def save(ending):
        RING.save(tmp_path / f"map{ending}")
        return tmp_path / f"map{ending}"

    return save


def rendered(markdown):
    return ElementTree.fromstring(f"<body>{MarkdownIt().render(markdown)}</body>")


def test_networkx_reads_graphml(saved):
    graph = nx.read_graphml(saved(".graphml"))
    names, edges = graph.nodes(data="label"), graph.edges(data=True)
    assert [(names[a], edge["label"], names[b]) for a, b, edge in edges] == TRIPLES
    assert [edge["evidence"] for *_, edge in edges] == QUOTATIONS


def test_graphviz_draws_dot(saved):
    svg = ElementTree.fromstring(pygraphviz.AGraph(saved(".dot")).draw(format="svg", prog="dot"))
    assert sorted(text.text for text in svg.findall(".//{*}text")) == sorted(LABELS * 2)


def test_mermaid_draws_mermaid(saved):
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not (program and MERMAID.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs Chromium and Mermaid: .ci/run"
        )
    draw = """async text => {
        document.body.innerHTML = (await mermaid.render("map", text)).svg;
        const labels = document.querySelectorAll("svg text");
        return [...labels].map(label => label.textContent);
    }"""
    text = saved(".mmd").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page(offline=True)
        page.add_script_tag(path=MERMAID)
        assert sorted(page.evaluate(draw, text)) == sorted(LABELS * 2)


def test_cxl_has_a_layout_and_evidence(saved):
    path = saved(".cxl")
    assert load_map(path).propositions == TRIPLES
    root = ElementTree.parse(path)
    assert [e.get("long-comment") for e in root.findall(".//{*}linking-phrase")] == QUOTATIONS
    places = {(e.get("x"), e.get("y")) for e in root.findall(".//{*}concept-appearance")}
    assert len(places) == len(LABELS)


def test_canvas_cards_show_their_labels(saved):
    canvas = json.loads(saved(".canvas").read_bytes())
    names = {node["id"]: rendered(node["text"]).findtext("p") for node in canvas["nodes"]}
    edges = canvas["edges"]
    assert [(names[e["fromNode"]], e["label"], names[e["toNode"]]) for e in edges] == TRIPLES


def test_no_csv_cell_starts_a_formula(saved):
    with saved(".csv").open(encoding="utf-8-sig", newline="") as file:
        _, *rows = csv.reader(file)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert [tuple(cell.removeprefix("'") for cell in row[:3]) for row in rows] == TRIPLES
    assert [row[-1] for row in rows] == QUOTATIONS


def test_markdown_shows_labels_and_quotations(saved):
    body = rendered(saved(".md").read_text(encoding="utf-8"))
    assert [heading.text for heading in body.iter("h2")] == LABELS
    assert [quote.findtext("p") for quote in body.iter("blockquote")] == QUOTATIONS


def test_a_map_in_a_zip_is_not_read_as_a_document(saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(saved(".md"), "map.md")
    [part] = read_parts("all.zip", (tmp_path / "all.zip").read_bytes())
    assert "own output" in part.reason


def test_fields_become_networkx_attributes(bees):
    graph = bees.to_networkx()
    assert graph.nodes[10]["aliases"] == ("honeybees",)
    assert graph.edges[10, 3, 0]["evidence"][0]["page"] == 12
