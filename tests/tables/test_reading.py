import contextlib
import io
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from gistmap.errors import GistmapError, InputError
from gistmap.tables import parse_table, read_table

CLEAN = "id,phrase\n1,café au lait\n2,naïve Bayes\n3,cars\n"
ROWS = [("1", "café au lait"), ("2", "naïve Bayes"), ("3", "cars")]


def parse(text, name="t.csv", **hints):
    data = text.encode() if isinstance(text, str) else text
    return parse_table(data, name, likely=["phrase"], **hints)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["t.csv", "t.TSV", "t.txt", "standard input"])
@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace(",", separator) for separator in (";", "|", "\t", ", ")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", "\n,\n", ",,\n")),
        *(title + CLEAN for title in ("Report\n", "Report,\n,\n", "Report, May\n\n", "A\nB\nC\n")),
        "sep=:\n" + CLEAN.replace(",", ":"),
        CLEAN.rstrip(),
        workbook(data=[(None, *row) for row in [("id", "phrase"), *ROWS]]),
        f"```csv\n{CLEAN}```\n",
        workbook(notes=[["Read me"]], data=[["Report"], [], ["id", "phrase"], *ROWS]),
    ],
)
def test_any_way_of_saving_gives_the_same_table(data, name):
    table = parse(data, name)
    assert (table.columns, table.rows) == (["id", "phrase"], ROWS)


def test_rows_know_their_lines_and_cells_may_be_long():
    essay = "A paragraph, and more.\n\n" * 10_000
    table = parse(f'Title\n\nid,phrase\n1,"{essay}"\n\n2,b\n')
    assert table.column("phrase") == [essay, "b"]
    assert list(table.lines) == [4, 20_006]


@pytest.mark.parametrize(
    "phrases",
    [
        ["Smith, John", "Doe, Jane", "Roe, Richard"],
        ["1,000 cars", "2,000 cars"],
        ["cars", "salt, pepper", "a;b", "c|d"],
        ["cars", "phrase, idiom", "buses", "trams"],
        ['"quoted"', '"open', "form\x0cfeed", "{braces}"],
    ],
)
def test_a_list_is_a_list_whatever_it_holds(phrases):
    assert parse("\n".join(phrases), "t.txt").column("phrase") == phrases


def test_what_might_be_a_table_is_noted_and_a_column_settles_it(caplog):
    caplog.set_level(logging.INFO, "gistmap")
    text = "city,land\nRome,Italy\n"
    assert parse(text, "-").format == "list"
    assert "name a column" in caplog.text
    assert parse(text, "-", required=["City"]).column("City") == ["Rome"]


def test_one_column_keeps_its_commas():
    assert parse('phrase\nSmith, John\n"Doe, Jane"\na, b\n').column("phrase") == [
        "Smith, John",
        "Doe, Jane",
        "a, b",
    ]


def test_a_title_may_look_like_a_column():
    assert parse("Phrase\nword,count\ncars,1\nbuses,2\n").columns == ["word", "count"]


def test_quotes_in_a_tsv_are_plain_unless_all_are_valid():
    cells = ['"The Oddfather', 'Vincent "Chin" Gigante', '"bagman"']
    text = "id\tphrase\n" + "".join(f"1\t{cell}\n" for cell in cells)
    assert parse(text, "t.tsv").column("phrase") == cells
    assert parse('id\tphrase\n1\t"a ""b""\nc"\n', "t.tsv").column("phrase") == ['a "b"\nc']


def test_ragged_rows_lose_nothing():
    table = parse("id,phrase\n1\n2,b,extra\n3,c,more\n")
    assert table.columns == ["id", "phrase", "column_3"]
    assert table.rows == [("1", "", ""), ("2", "b", "extra"), ("3", "c", "more")]


def test_a_mostly_empty_last_column_is_still_a_column():
    assert parse("city,note\nRome,\nOslo,\nBern,old\n").columns == ["city", "note"]


def test_a_table_may_have_no_header():
    assert parse("cars,1\nbuses,2\n", header=False).column("column_1") == ["cars", "buses"]


def test_json_objects_may_differ_in_their_keys():
    table = parse('{"a": 1}\n\n{"b": [true], "a": NaN}\n', "-")
    assert (table.column("a"), table.column("b")) == (["1", ""], ["", "[true]"])
    assert list(table.lines) == [1, 3]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("id,word\n1,a\n", "no column 'phrase'; the columns are 'id', 'word'"),
        ("phrase,phrase\na,b\n", "2 columns are called"),
        ('id,phrase\n1,a\n2,"open\n3,c\n', "line 3 has a stray quote"),
        ('{"phrase": "a"}\n{"phrase": \n', "line 2 is not a JSON object"),
        ('[{"phrase": "a"}]', "convert an array"),
        (b"PK\x03\x04cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (bytes(range(256)), "not text"),
    ],
)
def test_errors_name_the_file_and_the_cause(data, message):
    with pytest.raises(InputError, match=rf"t\.csv: .*{message}"):
        parse(data, required=["phrase"])


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: No such file"):
        read_table(tmp_path / "gone.csv")


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "-"])
@given(
    data=st.sampled_from([CLEAN.encode(), b'{"a": 1}\n{"a": "b"}\n', workbook(a=ROWS), b""]),
    place=st.floats(0, 1),
    cut=st.integers(0, 40),
    noise=st.binary(max_size=8) | st.text('",;\t\r\n a', max_size=12).map(str.encode),
)
def test_damage_gives_a_table_or_our_error(name, data, place, cut, noise):
    start = int(place * len(data))
    with contextlib.suppress(GistmapError):
        table = parse(data[:start] + noise + data[start + cut :], name)
        assert all(len(row) == len(table.columns) for row in table.rows)
        assert len(table.lines) == len(table)
