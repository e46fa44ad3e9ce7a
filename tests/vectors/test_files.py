import gzip
import os
import pickle
import re
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gistmap import GistmapError, WordVectors, load_vectors
from gistmap.errors import InputError, OutputError, UsageError
from gistmap.vectors._files import loading
from gistmap.vectors._files.saving import ENDINGS

TEXT = "the 0.5 -1.25\ncafé 0.001 2.0\n7 30.0 -0.75\n"
WORDS, VALUES = ["the", "café", "7"], np.float32([[0.5, -1.25], [0.001, 2], [30, -0.75]])
TABLE = WordVectors(WORDS, VALUES)


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("vectors"))
        yield


def load(data):
    Path("table").write_bytes(data.encode() if isinstance(data, str) else data)
    return load_vectors("table")


def saved(table, ending):
    table.save(f"out{ending}")
    return Path(f"out{ending}").read_bytes()


def zipped(members):
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return Path("all.zip").read_bytes()


def assert_same(table, expected=TABLE):
    assert table.words == expected.words
    assert table.matrix.tobytes() == expected.matrix.tobytes()


def read_by_gensim(ending):
    return KeyedVectors.load_word2vec_format(
        f"out{ending}", binary="bin" in ending, no_header="txt" in ending
    )


@pytest.fixture(scope="module")
def every_magnitude():
    bits = np.random.default_rng(0).integers(2**32, size=(500, 20), dtype=np.uint32)
    return WordVectors([f"词{i}" for i in range(500)], np.nan_to_num(bits.view(np.float32)))


@pytest.mark.parametrize(
    "data",
    [
        TEXT,
        "3 2\n" + TEXT,
        "3 2\n" + TEXT.replace("\n", " \n"),
        "\ufeff3 2\r\n" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "   ").replace("\n", "\n\n  "),
        TEXT.rstrip(),
        TEXT.encode("utf-16"),
        "the .5 -125E-2\ncafé 1e-03 +2\n7 3.e+1 -0.750000000000000000000000001\n",
        gzip.compress(TEXT.encode(), mtime=0),
    ],
)
def test_text_however_saved(data):
    assert_same(load(data))


def test_text_is_written_with_the_fewest_digits():
    assert saved(TABLE, ".txt").decode() == TEXT
    assert saved(TABLE, ".VEC").decode() == "3 2\n" + TEXT


@pytest.mark.parametrize("ending", [ending for ending in ENDINGS if ending != ".gmvec"])
def test_gensim_reads_what_we_write(ending, every_magnitude):
    saved(every_magnitude, ending)
    theirs = read_by_gensim(ending)
    assert_same(WordVectors(theirs.index_to_key, theirs.vectors), every_magnitude)


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_we_read_what_gensim_writes_across_blocks(options, every_magnitude, monkeypatch):
    monkeypatch.setattr(loading, "BLOCK", 1001)
    theirs = KeyedVectors(20)
    theirs.add_vectors(every_magnitude.words, every_magnitude.matrix)
    theirs.save_word2vec_format("theirs", **options)
    assert_same(load_vectors("theirs"), every_magnitude)


ODD = b"apollo 11 1.0 2.0\n. . . 3.0 4.0\nca\xc3 5.0 6.0\na 7.0 8.0\na 9.0 0.0\n  1.5 2.5\n"


def test_oddities_are_kept_and_counted(caplog):
    assert load(ODD).words == ["apollo 11", ". . .", "ca\udcc3", "a", "a", " "]
    assert caplog.messages == [
        "table: kept all 6 rows "
        "(words with spaces: 3; words with invalid UTF-8: 1; repeated words: 1)"
    ]


def test_a_tab_shows_where_the_word_ends():
    assert load("web 2.0\t1.0 2.0\na\t3.0 4.0\nb\t5.0 6.0\n").words == ["web 2.0", "a", "b"]


def test_doubts_about_the_end_of_the_file_are_logged(caplog):
    assert len(load("2 2\n" + TEXT.rstrip())) == 3
    assert "line 4: no line break" in caplog.text
    assert "beyond the header's count: 1" in caplog.text


@pytest.mark.parametrize("ending", [".txt", ".vec", ".bin"])
def test_odd_words_keep_their_place_and_stay_readable_by_gensim(ending, caplog):
    again = load(saved(load(ODD), ending))
    assert again.words == ["apollo_11", "._._.", "ca\ufffd", "a", "a", "_"]
    assert "words changed: 4" in caplog.text
    assert read_by_gensim(ending)["apollo_11"].tolist() == again["apollo 11"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "table: empty"),
        ("0 5\n", "holds no vectors"),
        ("Dear reader,\nhello\n", "line 1: not word vectors"),
        (TEXT + "\nx 1.0\n", "line 5: the row is 1 wide, but the table is 2 wide"),
        (TEXT + "x 1.0 2.0 3.0\n", "line 4: the row is 3 wide"),
        ("x 1.0\n" + TEXT, "line 1: the row is 1 wide"),
        ("3 4\n" + TEXT, "line 2: the row is 2 wide, but the table is 4 wide"),
        ("3 1\n" + TEXT, "line 2: the row is 2 wide"),
        (TEXT + "x 1,5 2.0\n", "line 4: '1,5' is not a number"),
        (TEXT + "x nan 2.0\n", "line 4: 'nan' is not a finite"),
        (TEXT + "x 1e39 2.0\n", "line 4: '1e39' is not a finite"),
        (TEXT + "x 1.", "line 4: the file ends in the middle of a row"),
        ("4 2\n" + TEXT, "line 4: the file ends after 3 of the 4 rows that line 1 promises"),
        ("3 99999999999\n" + TEXT, "line 1: no table is"),
        (b"2 1\na \0\0\0\0\nb \0\0", "row 2: the file ends"),
        (b"2 1\na \0\0\0\0\nb \xff\xff\xff\xff", "row 2: not a word and 1 finite"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "cut short"),
        (pickle.dumps([]), "a pickle"),
    ],
)
def test_errors_name_the_place(data, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(data)


@pytest.mark.parametrize("ending", [".vec", ".bin"])
def test_a_header_cannot_make_us_allocate(ending):
    data = saved(TABLE, ending)
    load(data)
    tracemalloc.start()
    with pytest.raises(InputError, match="line 1"):
        load(b"100000000" + data[1:])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000


def test_a_zip_says_which_member_it_reads_and_lets_us_name_another(caplog):
    zipped({"README": "Hello", "__MACOSX/._a.txt": "", "a.txt": TEXT, "more/b.txt": "b 1 2\n"})
    assert_same(load_vectors("all.zip"))
    assert "Reading a.txt" in caplog.text
    assert "all.zip/more/b.txt" in caplog.text
    assert load_vectors("all.zip/more/b.txt").words == ["b"]
    with pytest.raises(InputError, match=r"holds no c\.txt; choose from a\.txt, more/b\.txt"):
        load_vectors("all.zip/c.txt")


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs named descriptors")
def test_a_pipe():
    reader, writer = os.pipe()
    os.write(writer, gzip.compress(TEXT.encode()))
    os.close(writer)
    assert_same(load_vectors(f"/dev/fd/{reader}"))
    os.close(reader)


def test_our_own_form_is_mapped_versioned_and_never_changed_in_place():
    data = saved(TABLE, ".gmvec")
    table = load(data)
    assert isinstance(table.matrix.base, np.memmap)
    table.matrix[:] = 0
    assert_same(load_vectors("table"))
    with pytest.raises(InputError, match=r"format 2.*upgrade"):
        load(data[:16] + b"\2" + data[17:])


def test_gzip_holds_no_time_or_name():
    assert saved(TABLE, ".txt.gz")[3:8] == bytes(5)


def test_a_refused_save_leaves_the_old_file():
    before = saved(TABLE, ".vec")
    with pytest.raises(OutputError, match="'x' is not finite"):
        saved(WordVectors(["x"], np.float32([[np.nan]])), ".vec")
    assert Path("out.vec").read_bytes() == before
    with pytest.raises(UsageError, match=r"\.gmvec"):
        TABLE.save("out.npy")


@st.composite
def tables(draw, words):
    words = draw(st.lists(words, min_size=1, max_size=6))
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    shape = len(words), draw(st.integers(1, 5))
    return WordVectors(words, draw(arrays(np.float32, shape, elements=numbers)))


@pytest.mark.parametrize("ending", ENDINGS)
@given(table=tables(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1)))
def test_round_trip(ending, table):
    assert_same(load(saved(table, ending)), table)


@given(table=tables(st.binary().map(lambda word: word.decode(errors="surrogateescape"))))
def test_our_own_form_keeps_any_spelling(table):
    assert_same(load(saved(table, ".gmvec")), table)


@pytest.mark.parametrize("ending", [*ENDINGS, ".zip"])
@given(at=st.integers(0, 200), cut=st.integers(0, 200), junk=st.binary(max_size=4))
def test_a_damaged_copy_gives_a_table_or_our_own_error(ending, at, cut, junk):
    data = zipped({"a.txt": TEXT}) if ending == ".zip" else saved(TABLE, ending)
    at %= len(data)
    for skipped in (cut, len(junk)):
        with suppress(GistmapError):
            assert len(load(data[:at] + junk + data[at + skipped :]))
