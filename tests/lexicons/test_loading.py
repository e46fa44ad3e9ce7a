import gzip
import logging
import os
import random
import subprocess
import sys
import zipfile
from itertools import permutations

import pytest
from openpyxl import Workbook

from gistmap.errors import GistmapError, InputError, UsageError
from gistmap.lexicons import load_lexicon
from gistmap.lexicons._source import parse_source

CILIN = "Aa01A01= 人 士\nAa01A02# 男 女\nAa01A03@ 众\nAa01B01= 民 百姓\n"
PPDB = """\
[NN] ||| car ||| motor car ||| PPDB2.0Score=4.1 x=1 ||| 0-0 ||| Equivalence
[NN] ||| car ||| bus ||| PPDB2.0Score=2.0 x=1 ||| 0-0 ||| OtherRelated
[JJ] ||| hot ||| cold ||| PPDB2.0Score=3.9 x=1 ||| 0-0 ||| Exclusion
[S] ||| [NP,1] go ||| [NP,1] leave ||| PPDB2.0Score=5 ||| 0-0 ||| Equivalence
"""
OBO = r"""format-version: 1.2

[Term]
id: X:1
name: vehicle

[Term]
id: X:2
name: car ! a comment
synonym: "the \"auto\"" EXACT []
synonym: "ride" RELATED []
is_a: X:1 {source="a"} ! vehicle
is_a: X:3

[Term]
id: X:3
name: cart
exact_synonym: "wain" []
is_obsolete: true

[Typedef]
id: part_of
name: part of
synonym: "within" EXACT []
"""
TURTLE = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
<vehicle> s:prefLabel "vehicle"@en, "ajoneuvo"@fi; s:narrower <car> .
<car> s:prefLabel "car"@en, "auto"@fi; s:altLabel "motor car"@en-GB, "kaara"@fi .
[] s:prefLabel "bus"@en; s:broader <vehicle> .
<cart> s:prefLabel "cart"@en; s:altLabel "wain"@en; s:broader <vehicle>; owl:deprecated true .
"""
XML = """<?xml version="1.0"?>
<!DOCTYPE r:RDF [<!ENTITY skos "http://www.w3.org/2004/02/skos/core#">]>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="&skos;">
<s:Concept r:about="car"><s:prefLabel>car</s:prefLabel><s:altLabel>auto</s:altLabel></s:Concept>
</r:RDF>
"""
GLOSSARY = 'Definition,Term,Synonyms,Broader term\n"It has wheels, four",car,auto,vehicle\n'
NEIGHBOURS = "car auto motor_car\nauto car\n"
SAMPLES = {
    "cilin": CILIN,
    "ppdb": PPDB,
    "obo": OBO,
    "turtle": TURTLE,
    "xml": XML,
    "glossary": GLOSSARY,
    "neighbours": NEIGHBOURS,
    "pairs": "car,motor car\nbike,cycle\n",
}
every_format = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)


@pytest.fixture
def load(tmp_path):
    def load(content, options=""):
        path = tmp_path / "words"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_lexicon(f"{path}{options}")

    return load


def neighbours(layer):
    pairs = layer.links.tolist()
    for group in set(layer.classes[:, 0]):
        pairs += permutations(layer.classes[layer.classes[:, 0] == group, 1], 2)
    return {(layer.terms[a], layer.terms[b]) for a, b in pairs}


def mutual(*groups):
    return {pair for group in groups for pair in permutations(group.split("/"), 2)}


def content(lexicon):
    return [(layer.synonyms, neighbours(layer)) for layer in lexicon.layers]


def test_neighbour_lists_are_directed_and_underscores_are_spaces(load):
    expected = {("car", "auto"), ("car", "motor car"), ("auto", "car")}
    assert content(load(NEIGHBOURS)) == [(True, expected)]


@pytest.mark.parametrize(
    "text",
    [
        "car motor_car\n",
        "car\tmotor car\n",
        "# mine\ncar, motor car\n",
        '"car";"motor car"\n',
        "word1,word2\ncar,motor car\nmotor car,car\ncar,car\n",
    ],
)
def test_pairs_are_mutual_and_distinct(load, text):
    (layer,) = load(text).layers
    assert neighbours(layer) == mutual("car/motor car")
    assert len(layer.links) == 2


def test_an_accent_has_one_spelling(load):
    assert load("café bar\ncafe\u0301 pub\n").layers[0].terms == ["café", "bar", "pub"]


def test_a_few_commas_do_not_make_a_separator(load):
    assert "1,800" in load("1,800 1800\ncar auto\nbike cycle\n").layers[0].terms


def test_a_first_pair_is_not_taken_for_a_header(load):
    assert "left" in load("left right\nup down\n").layers[0].terms


@pytest.mark.parametrize(
    ("text", "line"),
    [("car auto\nalone\n", 2), (CILIN + "what\n", 5), (PPDB, 4), (OBO + "what\n", 25)],
    ids=["list", "cilin", "ppdb", "obo"],
)
def test_skipped_lines_are_reported(load, caplog, text, line):
    with caplog.at_level(logging.WARNING):
        load(text)
    assert f"skipped line {line}," in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("car\nbus\n", "relates no two terms"),
        ("car 0.1 0.2\nbus 0.3 -1e-3\n", "line 1 and most others end in a number"),
        ("Cars are kept in the garage at night.\n", "prose"),
        ("car\tA thing that has four wheels and an engine\n", "prose"),
        ('{"car": ["auto"]}', "JSON"),
        ('car,auto\nbus,"coach\n', "line 2 has a stray quote"),
        ("term,definition\ncar,a vehicle\n", "needs a column"),
        (TURTLE + "<a> oops", "not valid Turtle"),
        (XML[:-5], "not valid XML.*line 5"),
        (gzip.compress(b"car auto\n")[:-6], "cut short"),
    ],
)
def test_what_is_no_lexicon_is_refused_with_its_cause(load, text, cause):
    with pytest.raises(InputError, match=f"words: .*{cause}"):
        load(text)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_cilin_has_synonyms_at_seven_and_every_line_at_five(load, encoding):
    lexicon = load(CILIN.encode(encoding))
    assert content(lexicon) == [
        (True, mutual("人/士", "民/百姓")),
        (False, mutual("人/士/男/女/众", "民/百姓")),
    ]
    assert not any(layer.links.size for layer in lexicon.layers)


def test_cilin_levels_come_finest_first(load):
    assert content(load(CILIN, ":4,7#")) == [
        (False, mutual("人/士", "男/女", "民/百姓")),
        (False, mutual("人/士/男/女/众/民/百姓")),
    ]


def test_ppdb_is_cut_by_score_and_its_exclusions_are_antonyms(load):
    assert content(load(PPDB)) == [(False, mutual("car/motor car", "car/bus"))]
    assert content(load(PPDB, ":3.5")) == [(False, mutual("car/motor car"))]
    assert neighbours(load(PPDB).antonyms) == mutual("hot/cold")


def test_a_cut_needs_scores(load):
    with pytest.raises(InputError, match="line 1 has no PPDB2"):
        load("[NN] ||| a ||| b ||| x=1 ||| 0-0\n", ":3")


def test_obo_keeps_exact_synonyms_apart_and_drops_obsolete_terms(load):
    near = [f"{name}/{other}" for name in ("car", 'the "auto"') for other in ("vehicle", "ride")]
    assert content(load(OBO)) == [(True, mutual('car/the "auto"')), (False, mutual(*near))]


def test_skos_reads_one_language_and_drops_deprecated_concepts(load):
    assert content(load(TURTLE)) == [
        (True, mutual("car/motor car")),
        (False, mutual("car/vehicle", "motor car/vehicle", "bus/vehicle")),
    ]
    assert content(load(TURTLE, ":fi,synonyms")) == [(True, mutual("auto/kaara"))]


def test_a_missing_language_names_those_present(load):
    with pytest.raises(InputError, match="only in en, en-gb, fi"):
        load(TURTLE, ":de")


def test_rdf_xml_may_abbreviate_a_namespace(load):
    assert content(load(XML)) == [(True, mutual("car/auto"))]


@pytest.mark.parametrize("definition", ['SYSTEM "{file}"', '"&skos;&skos;"'])
def test_external_and_nested_entities_are_refused(load, tmp_path, definition):
    other = tmp_path / "other.txt"
    other.write_text("wagon")
    entity = f"<!ENTITY e {definition.format(file=other.as_uri())}>"
    with pytest.raises(InputError, match="entity 'e'"):
        load(XML.replace("]>", f"{entity}]>").replace("auto", "&e;"))


def test_skos_without_rdflib_names_the_extra(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with pytest.raises(GistmapError, match=r'\[skos\].*pip install.* "rdflib>='):
        load(TURTLE)


def test_a_definition_is_not_a_synonym(load):
    assert content(load(GLOSSARY)) == [
        (True, mutual("car/auto")),
        (False, mutual("car/vehicle", "auto/vehicle")),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "term,synonyms\ncar,auto; motor car\n",
        'term,synonyms\ncar,"auto, motor car"\n',
        "term,synonyms\ncar,auto,motor car\n",
        "Our words\n\nTerm\tSynonym 1\tSynonym 2\tAlias\ncar\tauto\tmotor car\tn/a\n",
    ],
)
def test_synonyms_fill_one_cell_or_several(load, text):
    assert content(load(text)) == [(True, mutual("car/auto/motor car"))]


@pytest.mark.parametrize("header", [[], ["Term", "Synonyms"]])
def test_a_workbook_is_a_glossary_or_a_list(tmp_path, header):
    book = Workbook()
    book.active.append(header)
    book.active.append(["jumbo", 747])
    book.save(tmp_path / "words.xlsx")
    assert content(load_lexicon(tmp_path / "words.xlsx")) == [(True, mutual("jumbo/747"))]


@pytest.mark.parametrize(
    ("text", "options"),
    [(CILIN, ":3"), (PPDB, ":high"), (OBO, ":fi"), (TURTLE, ":en,fi"), (NEIGHBOURS, ":7")],
    ids=["cilin", "ppdb", "obo", "turtle", "list"],
)
def test_an_option_that_does_not_apply_is_a_wrong_call(load, text, options):
    with pytest.raises(UsageError):
        load(text, options)


def test_wordnet_layers_are_picked_by_name():
    (layer,) = load_lexicon("wordnet:synonyms").layers
    assert (layer.name, layer.weight) == ("wordnet:synonyms", 1)


@pytest.mark.skipif(os.name == "nt", reason="Its file names cannot hold a colon.")
def test_an_existing_path_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a", "a:7", "wordnet":
        (tmp_path / name).touch()
    found = [parse_source(source).path.name for source in ("a:7", "a:5", "a:7:5", "wordnet")]
    assert found == ["a:7", "a", "a:7", "wordnet"]


def test_extreme_expansion_is_refused(load, tmp_path):
    huge = b"a b\n" * 5_000_000
    with zipfile.ZipFile(tmp_path / "book", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("sheet", huge)
    for packed in gzip.compress(huge), (tmp_path / "book").read_bytes():
        with pytest.raises(InputError, match="expands over 100 times"):
            load(packed)


@every_format
def test_packing_encoding_and_line_endings_change_nothing(load, text):
    windows = text.replace("\n", "\r\n")
    for data in gzip.compress(text.encode()), windows.encode("utf-8-sig"), text.encode("utf-16"):
        assert content(load(data)) == content(load(text))


@every_format
def test_a_damaged_copy_gives_sound_layers_or_a_one_line_error(load, text):
    rng = random.Random(0)
    for _ in range(60):
        data = bytearray(text.encode())
        start = rng.randrange(len(data))
        noise = rng.choices(b'\0\xff\n\r\t "<>|,:[]\\a1', k=rng.randrange(4))
        data[start : start + rng.choice([0, 1, 5, 1000])] = noise
        try:
            layers = load(data).layers
        except GistmapError as error:
            assert "\n" not in str(error)
            continue
        for layer in layers:
            assert len(set(layer.terms)) == len(layer.terms)
            assert all(a and b and a != b for a, b in neighbours(layer))


def test_the_hash_seed_changes_nothing(tmp_path):
    for name, text in SAMPLES.items():
        (tmp_path / name).write_text(text, "utf-8")
    script = (
        "import sys; from gistmap.lexicons import load_lexicon\n"
        "for name in sys.argv[1:]:\n"
        " for x in load_lexicon(name).layers: print(ascii(x.terms), x.links, x.classes)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, *SAMPLES],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second
