import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistmap.english.inflection import conjugate
from gistmap.english.lemmas import lemma_key


@pytest.mark.parametrize(
    "spellings",
    [
        ("cell", "The Cells", "a cell", "CELL"),
        ("short-term memory", "short term memories"),
        ("movie", "movies"),
        ("cache", "caches"),
        ("virus", "viruses"),
        ("cause", "causes"),
        ("process", "processes"),
        ("analysis", "analyses"),
        ("mitochondrion", "Mitochondria"),
        ("woman", "women"),
        ("US", "U.S."),
        ("SSRI", "SSRIs"),
        ("Alzheimer's disease", "Alzheimer disease"),
        ("café", "cafe\u0301"),
    ],
)
def test_spellings_of_one_phrase_share_a_key(spellings):
    assert len(set(map(lemma_key, spellings))) == 1


@pytest.mark.parametrize(
    "phrases",
    [("US", "us"), ("news", "new"), ("plane", "plan"), ("C", "C++", "C#"), ("1.5 mg", "15 mg"),
     ("vitamin A", "vitamin"), ("?", "!"), ("-5 degrees", "5 degrees")],
)  # fmt: skip
def test_different_phrases_keep_different_keys(phrases):
    assert len(set(map(lemma_key, phrases))) == len(phrases)


@given(st.text())
def test_spacing_never_matters(phrase):
    assert lemma_key(f"  {phrase} ") == lemma_key(phrase)


@pytest.mark.parametrize(
    ("singular", "plural"),
    [("is", "are"), ("has", "have"), ("carries", "carry"), ("passes", "pass"), ("goes", "go"),
     ("causes", "cause"), ("dies", "die"), ("focuses", "focus"), ("plays", "play")],
)  # fmt: skip
def test_a_verb_turns_either_way(singular, plural):
    for verb in (singular, plural):
        assert (conjugate(verb, plural=False), conjugate(verb, plural=True)) == (singular, plural)
