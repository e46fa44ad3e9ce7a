import numpy as np
import pytest
import spacy
from spacy.symbols import IDS
from spacy.vectors import Vectors

from gistmap import load_vectors
from gistmap.errors import ModelError
from gistmap.vectors._files.spacy_model import _symbols

ROWS = {"exactly8": 1, "the": 0, "borrower": 0, "number": 2, "中华人民共和国": 3}


@pytest.fixture
def model(tmp_path):
    nlp = spacy.blank("xx")
    nlp.vocab.vectors = Vectors(data=np.eye(4, dtype=np.float32))
    for word, row in ROWS.items():
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    nlp.to_disk(tmp_path)
    return tmp_path


def test_words_keep_their_order_and_may_share_a_row(model):
    table = load_vectors(f"spacy:{model}")
    assert table.words == list(ROWS)
    assert {word: table[word].argmax() for word in table} == ROWS


def test_words_in_no_order_are_sorted_by_frequency(model):
    (model / "meta.json").write_text('{"lang": "en"}')
    table = load_vectors(f"spacy:{model}")
    assert table.words == ["the", "number", "borrower", "exactly8", "中华人民共和国"]
    assert {word: table[word].argmax() for word in table} == ROWS


def test_we_number_symbols_as_spacy_does():
    symbols = _symbols()
    assert all(symbols[key] == name for name, key in IDS.items() if name.isalpha())


def test_a_model_without_vectors(tmp_path):
    spacy.blank("xx").to_disk(tmp_path)
    with pytest.raises(ModelError, match="no table of word vectors"):
        load_vectors(f"spacy:{tmp_path}")


@pytest.mark.parametrize("name", ["vectors", "key2row", "strings.json"])
def test_a_damaged_model(model, name):
    file = model / "vocab" / name
    file.write_bytes(file.read_bytes()[:-5])
    with pytest.raises(ModelError, match="install the model again"):
        load_vectors(f"spacy:{model}")
