import numpy as np
import pytest

from gistmap import WordVectors
from gistmap.errors import UsageError

WORDS = ["Apple", "apple", "New_York", "new york", "apple", "ice_cream"]
TABLE = WordVectors(WORDS, np.eye(6, dtype=np.float32))


@pytest.mark.parametrize(
    ("term", "row"),
    [("apple", 1), ("APPLE", 0), ("new york", 3), ("New York", 2), ("Ice Cream", 5), ("pear", -1)],
)
def test_exact_spelling_then_underscores_then_any_case(term, row):
    assert TABLE.find([term]).tolist() == [row]
    assert (term in TABLE) == (row >= 0)


def test_a_table_is_a_container():
    assert (len(TABLE), list(TABLE)) == (6, WORDS)
    assert TABLE["ice cream"].argmax() == 5
    with pytest.raises(KeyError):
        TABLE["pear"]


def test_words_and_rows_must_match():
    with pytest.raises(UsageError, match="one row each"):
        WordVectors(["one"], TABLE.matrix)
