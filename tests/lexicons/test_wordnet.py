import numpy as np
import pytest

from gistmap.lexicons import load_wordnet


@pytest.fixture
def wordnet():
    return load_wordnet()


def test_it_is_whole(wordnet):
    assert len(wordnet.lemmas) == 147_306
    assert len(wordnet.synset_categories) == 117_659
    assert len(wordnet.sense_synsets) == len(wordnet.sense_spellings) == 206_941
    assert list(wordnet.lemmas) == sorted(set(wordnet.lemmas))
    assert not any("_" in lemma or "(" in lemma for lemma in wordnet.lemmas)


def test_it_is_read_once_and_cannot_be_changed(wordnet):
    assert load_wordnet() is wordnet
    with pytest.raises(ValueError, match="read-only"):
        wordnet.sense_synsets[0] = 1


def test_senses_come_commonest_first(wordnet):
    senses = wordnet.senses("dog")
    assert [sense.pos for sense in senses] == 7 * ["noun"] + ["verb"]
    assert senses[0].category == "noun.animal"
    assert wordnet.senses("dog", "verb") == senses[-1:]
    assert wordnet.senses("domestic dog")[0].synset == senses[0].synset


def test_any_case_finds_a_term_and_its_own_is_kept(wordnet):
    assert [sense.spelling for sense in wordnet.senses("TURKEY")[:2]] == ["turkey", "Turkey"]


@pytest.mark.parametrize("term", ["", "mice", "zzzz", "睡眠"])
def test_an_unknown_term_has_no_senses(wordnet, term):
    assert wordnet.senses(term) == []


def test_parts_of_speech(wordnet):
    assert wordnet.parts_of_speech("well") == {"noun", "verb", "adj", "adv"}
    assert wordnet.parts_of_speech("galore") == {"adj"}


def test_antonyms_are_direct_and_listed_once(wordnet):
    pairs = wordnet.antonyms()
    assert {("private", "public"), ("dry", "wet")} <= set(pairs)
    assert ("damp", "dry") not in pairs
    assert pairs == sorted(set(pairs))
    assert all(a < b for a, b in pairs)


@pytest.mark.parametrize(
    ("links", "source", "target", "linked"),
    [
        ("hypernym_links", "river", "stream", True),
        ("hypernym_links", "stream", "river", False),
        ("hypernym_links", "nile", "river", False),
        ("similar_links", "wet", "damp", True),
    ],
)
def test_links_between_synsets(wordnet, links, source, target, linked):
    pairs = getattr(wordnet, links)
    sources, targets = ([s.synset for s in wordnet.senses(term)] for term in (source, target))
    assert (np.isin(pairs[:, 0], sources) & np.isin(pairs[:, 1], targets)).any() == linked


@pytest.mark.parametrize(
    ("links", "terms"),
    [("derivation_links", ("decide", "decision")), ("pertainym_links", ("dental", "tooth"))],
)
def test_links_between_senses(wordnet, links, terms):
    pairs = wordnet.sense_lemmas[getattr(wordnet, links)]
    assert [wordnet.lemmas.index(term) for term in terms] in pairs.tolist()
