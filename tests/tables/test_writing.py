import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from gistmap.errors import OutputError, UsageError
from gistmap.tables import Table, parse_table, print_table, read_table, write_table

CELLS = st.text("ab é,;|\t\n\r\"'=\\\u2028", max_size=6)


def printed(text, name, **added):
    stream = io.BytesIO()
    print_table(stream, added, parse_table(text.encode(), name))
    return stream.getvalue().decode()


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".jsonl", ".xlsx"])
@given(rows=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), plain=st.booleans())
def test_what_is_written_is_read_back(tmp_path_factory, ending, rows, plain):
    if ending == ".xlsx":  # XML may turn a carriage return into a line feed.
        rows = [tuple(cell.replace("\r", "") for cell in row) for row in rows]
    path = tmp_path_factory.getbasetemp() / f"round{ending}"
    table = Table("t", "tsv", ["a", "b"], rows, range(len(rows)), plain_quotes=plain)
    write_table(path, {"n": range(len(rows))}, table)
    back = read_table(path, required=["a"])
    assert list(zip(back.column("a"), back.column("b"), strict=True)) == rows
    assert back.column("n") == [str(n) for n in range(len(rows))]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("t.csv", "a;b\n1,5;x\n", "a;b;n\n1,5;x;0\n"),
        ("t.tsv", 'a\tb\n"open\t5" disk\n', 'a\tb\tn\n"open\t5" disk\t0\n'),
        ("t.txt", "Smith, John\n", "phrase\tn\nSmith, John\t0\n"),
        ("t.jsonl", '{"a":1.10,"b":"\\u00e9"}\n', '{"a":1.10,"b":"\\u00e9", "n": 0}\n'),
    ],
)
def test_printing_keeps_the_format(name, text, expected):
    assert printed(text, name, n=[0]) == expected


def test_new_cells_never_start_a_formula(tmp_path):
    assert printed("a,b\n=1,-2\n", "t.csv", c=["=1"], d=[-2]) == "a,b,c,d\n=1,-2,'=1,-2\n"
    write_table(tmp_path / "t.xlsx", {"a": ["=1+1"]})
    cell = load_workbook(tmp_path / "t.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_columns_with_one_name_all_reach_json(tmp_path):
    write_table(tmp_path / "t.jsonl", {}, parse_table(b"a,a\nx,y\n", "t.csv"))
    assert json.loads((tmp_path / "t.jsonl").read_text()) == {"a": "x", "a_2": "y"}


@pytest.mark.parametrize("cell", ["bell\a", "x" * 40_000], ids=["control", "long"])
def test_what_a_sheet_cannot_hold_is_refused(tmp_path, cell):
    with pytest.raises(OutputError, match=r"row 2 .* write \.csv"):
        write_table(tmp_path / "t.xlsx", {"a": [cell]})
    assert not list(tmp_path.iterdir())


def test_an_unknown_ending_names_the_known(tmp_path):
    with pytest.raises(UsageError, match=r"\.csv, \.tsv"):
        write_table(tmp_path / "t.doc", {"a": []})
