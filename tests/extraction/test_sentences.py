import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistmap.extraction._aliases import find_aliases
from gistmap.extraction._sentences import LONGEST, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Cells divide.", "Do they grow?", "Yes!"],
        ["Dr. J. Snow (see Fig. 2) left the U.S. Army.", "“It ended.”", "mRNA remained."],
        ["They moved to the U.S.", "The war ended in 1945.", "1946 was calm."],
    ],
)
def test_a_passage_splits_into_its_sentences(sentences):
    assert list(split_sentences(" ".join(sentences))) == sentences


@given(st.lists(st.sampled_from(["Word", "x" * 1500, "end.", "and;", "é"]), max_size=400))
def test_pieces_are_bounded_and_lose_nothing(words):
    pieces = list(split_sentences(" ".join(words)))
    assert all(0 < len(piece) <= LONGEST for piece in pieces)
    assert "".join(pieces).replace(" ", "") == "".join(words)


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("We use short-term memory (STM) daily.", [("short-term memory", "STM")]),
        ("It needs adenosine triphosphate (ATP).", [("adenosine triphosphate", "ATP")]),
        ("It is made in the capital (USA).", []),
    ],
)
def test_an_acronym_in_brackets_names_the_words_before_it(text, aliases):
    assert list(find_aliases(text, [])) == aliases
