from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistmap.errors import InputError
from gistmap.evaluation.pairs import read_pairs

PLAIN = "café\ttea\t7.5\nice cream\tcar\t1\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "pairs.txt"

    def read(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_pairs(path)

    return read


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        "# Ratings\n\n" + PLAIN + "# The end",
        'café  tea  7.5\n"ice cream" car 1',
        "Word 1,Word 2,Human (mean)\ncafé, tea, 7.5\n,,\nice cream, car, 1\n",
        "Ratings\nleft;right;value\ncafé;tea;7,5\nice cream;car;1\n",
        ",a,b,c\n0,café,tea,7.5\n1,ice cream,car,1\n",
        "score,word1,word2,sd\n7.5,café,tea,2\n1,ice cream,car,3\n",
        "word1,word2,POS,SimLex999,conc\ncafé,tea,N,7.5,2\nice cream,car,N,1,3\n",
        "café\ttea\tV\t7.5\tSYNONYMS\nice cream\tcar\tV\t1\tNONE\n",
        "7.5,café,tea\n1,ice cream,car\n",
        PLAIN.replace("7.5", "７．５"),
        f"```\n{PLAIN}```\n",
        "t\tcafé\ttea\t7.5\nS\tice cream\tcar\t1\n",
    ],
)
def test_pairs_however_saved(read, data):
    assert read(data) == [("café", "tea", 7.5), ("ice cream", "car", 1)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no rated pairs"),
        ("cat\tdog\n", "no rated pairs"),
        ("word1\tword2\tscore\ncat\tdog\tn/a\n" + PLAIN, "line 2"),
        (PLAIN + "cat\tdog\n", "line 3"),
        (PLAIN + "cat\tdog\tnan\n", "line 3"),
        ("a,b,1\nc,d,2\ncat,dog,7,5\n", "line 3"),
    ],
)
def test_errors(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_a_line_that_may_be_a_header_or_a_bad_pair_is_reported(read, caplog):
    assert len(read("cat\tdog\tn/a\n" + PLAIN)) == 2
    assert "line 1: not a pair, so skipped" in caplog.text


@given(at=st.integers(0, 30), cut=st.integers(0, 9), junk=st.text('\t\n\r ,;"#1.a\0', max_size=6))
def test_a_damaged_copy_gives_pairs_or_our_own_error(read, at, cut, junk):
    with suppress(InputError):
        assert read(PLAIN[:at] + junk + PLAIN[at + cut :])
