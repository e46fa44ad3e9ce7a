import logging
import random

import numpy as np
import pytest

import gistmap
from gistmap import grouper
from gistmap.errors import InputError, UsageError

PHRASES = [
    "car", "Cars", "the automobile", "teenager", "teenagers", "teen", "order 052", "order 053",
    "public school", "private school", "school", "World Health Organization", "WHO", "who", "",
]  # fmt: skip


def sets(phrases, **options):
    groups = gistmap.group(phrases, **options).groups
    return {frozenset(p for p, g in zip(phrases, groups, strict=True) if g == n) for n in groups}


def with_equal_vectors(phrases, **options):
    return sets(phrases, embeddings=np.ones((len(phrases), 4)), **options)


@pytest.mark.parametrize("method", grouper.PARAMETERS)
def test_every_method_merges_lemmas_and_ignores_row_order(method):
    found = sets(PHRASES, method=method)
    assert any({"car", "Cars"} <= group for group in found)
    assert found == sets(random.Random(0).sample(PHRASES, len(PHRASES)), method=method)


@pytest.mark.parametrize("vectors", ["phrases", "words"])
def test_both_encoders_merge_synonyms(vectors):
    found = sets(["doctors", "physician", "banana"], vectors=vectors)
    assert found == {frozenset({"doctors", "physician"}), frozenset({"banana"})}


@pytest.mark.parametrize(
    "pair",
    [
        ("order 052", "order 053"), ("Henry VII", "Henry VIII"), ("two doors", "4 doors"),
        ("A320", "B320"), ("AB-12", "CD-12"), ("10 kg", "10 mg"), ("hepatitis A", "hepatitis B"),
        ("5 to 10", "10 to 5"), ("C", "C++"), ("toxic", "non-toxic"), ("toxic", "nontoxic"),
        ("public school", "private school"), ("North Korea", "South Korea"), ("US", "us"),
        ("short-term memory", "long-term memory"), ("paid leave", "unpaid leave"),
        ("hypertonic", "hypotonic"), ("Monday night", "Tuesday night"),
    ],
)  # fmt: skip
def test_guards_outrank_the_cosine(pair):
    assert len(with_equal_vectors(pair)) == 2
    assert len(with_equal_vectors(pair, guards=False)) == 1


@pytest.mark.parametrize(
    "pair",
    [("World War II", "Second World War"), ("B-52", "B52"), ("non-toxic", "nontoxic"),
     ("1,000 men", "1000 soldiers"), ("John F. Kennedy", "John Kennedy")],
)  # fmt: skip
def test_guards_let_spellings_of_one_number_or_negation_pass(pair):
    assert len(with_equal_vectors(pair)) == 1


def test_a_go_between_does_not_join_opposites():
    found = with_equal_vectors(["public school", "school", "private school"])
    assert not any({"public school", "private school"} <= group for group in found)
    assert len(found) == 2


def test_a_phrase_with_no_vector_merges_by_lemma_only():
    found = sets(["zork", "Zorks", "frob"], embeddings=np.zeros((3, 4)))
    assert found == {frozenset({"zork", "Zorks"}), frozenset({"frob"})}


@pytest.mark.parametrize(
    ("others", "cosine", "joined"),
    [([], 0.6, True), ([], 0.1, False), (["big metal icon"], 0.6, False),
     (["body mass index (BMI)", "big metal icon"], 0.1, True)],
)  # fmt: skip
def test_an_acronym_needs_a_definition_or_one_agreeing_candidate(others, cosine, joined):
    phrases = ["BMI", "body mass index", *others]
    vectors = np.eye(4)[: len(phrases)]
    vectors[1, :2] = cosine, (1 - cosine**2) ** 0.5
    groups = gistmap.group(phrases, embeddings=vectors).groups
    assert (groups[0] == groups[1]) == joined


@pytest.mark.parametrize("method", ["lsh-link", "lsh-cw", "lemma"])
def test_nothing_merges_across_scopes(method):
    found = gistmap.group(["car", "cars", "car", "", ""], within="aabaa", method=method)
    assert found.groups.tolist() == [0, 0, 1, 2, 3]
    assert found.labels == ["car", "car", "", ""]


def test_merges_come_with_reasons_weakest_first():
    vectors = [[1, 0], [1, 0], [1, 0.1], [1, 0.5]]
    merges = gistmap.group(["car", "cars", "auto", "wagon"], embeddings=vectors).merges()
    assert [merge.reason for merge in merges] == ["cosine", "cosine", "lemma"]
    assert "wagon" in merges[0]
    assert merges[0].cosine < merges[1].cosine


def test_a_large_input_changes_encoder_and_says_so(monkeypatch, caplog):
    monkeypatch.setattr(grouper, "MOST_WHOLE_PHRASES", 2)
    with caplog.at_level(logging.INFO):
        assert sets(PHRASES) == sets(PHRASES, vectors="words")
    assert "word vectors" in caplog.text


def test_no_phrases_make_no_groups():
    assert gistmap.group([]).labels == []


@pytest.mark.parametrize(
    ("error", "options"),
    [
        (InputError, {"embeddings": [[1.0], [np.nan]]}),
        (InputError, {"embeddings": [[1.0]]}),
        (InputError, {"within": ["a"]}),
        (UsageError, {"threshold": 1.5}),
        (UsageError, {"method": "magic"}),
        (UsageError, {"method": "lemma", "bits": 3}),
    ],
)
def test_a_wrong_call_is_refused(error, options):
    with pytest.raises(error):
        gistmap.group(["a", "b"], **options)


def test_fitting_to_wordnet_brings_synonyms_closer():
    def cosine(**options):
        return gistmap.group(["sofa", "lounge"], threshold=0.01, **options).merges()[0].cosine

    assert cosine() > cosine(fitting=False) + 0.1


@pytest.mark.parametrize("method", ["lsh-link", "lsh-cw", "lemma"])
def test_a_skos_file_merges_what_nothing_else_does_and_outranks_guards(tmp_path, method):
    (skos := tmp_path / "terms.ttl").write_text(
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<urn:a> a skos:Concept; skos:prefLabel "Project Heron"@en; skos:altLabel "ledger 2"@en .\n'
        '<urn:b> a skos:Concept; skos:prefLabel "bank"@en; skos:altLabel "shore"@en .\n'
        '<urn:c> a skos:Concept; skos:prefLabel "bank"@en; skos:altLabel "lender"@en .\n'
    )
    phrases = ["project heron", "Ledger 2", "shore", "lender"]
    assert len(sets(phrases, method=method)) == 4
    merges = gistmap.group(phrases, method=method, thesaurus=skos).merges()
    assert merges == [("Ledger 2", "project heron", "thesaurus", None)]


def test_a_table_of_word_vectors_gives_means_and_splits_chinese(tmp_path):
    rows = [
        "red 1 0 0",
        "crimson 1 0.1 0",
        "fox 0 1 0",
        "电脑 0 0 1",
        "计算机 0 0.1 1",
        "游戏 1 1 1",
    ]
    (table := tmp_path / "vectors.txt").write_text("\n".join(rows), "utf-8")
    found = sets(
        ["Red fox", "crimson fox", "电脑游戏", "计算机游戏", "zork", "frob"], vectors=table
    )
    assert {group for group in found if len(group) > 1} == {
        frozenset({"Red fox", "crimson fox"}),
        frozenset({"电脑游戏", "计算机游戏"}),
    }


@pytest.mark.parametrize(
    "pair",
    [
        "Marie Curie/Pierre Curie",
        "John F. Kennedy/Robert F. Kennedy",
        "M. Curie/Pierre_Curie",
        "Niger/Nigeria",
        "York/New York",
        "Georgia_(country)/Georgia (U.S. state)",
    ],
)
def test_different_names_stay_apart_however_close(pair):
    assert gistmap.group(pair.split("/"), embeddings=[[1], [1]]).groups.tolist() == [0, 1]


@pytest.mark.parametrize(
    "pair", ["Marie Curie/M. Curie", "Barack Obama/President Obama", "Holland/Netherlands"]
)
def test_names_that_may_agree_are_left_to_the_vectors(pair):
    names = pair.split("/")
    assert gistmap.group(names, embeddings=[[1], [1]]).labels == names[:1]


@pytest.mark.parametrize(
    "pair",
    [
        "works for|worksFor",
        "birth place|dbo:birthPlace",
        "Barack Obama|Barack_Obama",
        "Kurt Gödel|http://example.org/wiki/Kurt_G%C3%B6del",
    ],
)
def test_an_identifier_joins_its_words_which_name_the_group(pair):
    names = pair.split("|")
    assert gistmap.group(names[::-1], embeddings=[[1, 0], [0, 1]]).labels == names[:1]
