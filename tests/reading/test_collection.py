import csv
import io
import json
import logging
import random
import zipfile

import openpyxl
import pytest

from gistmap import pipeline
from gistmap.errors import InputError
from gistmap.reading import _collection as collection
from gistmap.reading import find_files, read_parts
from gistmap.records import Concept, ConceptMap, Relation
from gistmap.work import Work

TEXT = "Caffeine delays sleep, and the effect of a cup lasts for hours."
ROWS = [
    ("Title", "Year", "Abstract"),
    ("Coffee", "2001", TEXT),
    ("Tea", "2002", "Tea is a drink of leaves."),
]


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return buffer.getvalue()


def delimited(separator, before=""):
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(ROWS)
    return (before + buffer.getvalue()).encode()


def workbook():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def account(folder, files, **options):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    documents = [text.document for text in pipeline.read(Work(workers=1), folder, **options)]
    return {document.name.removeprefix(f"{folder.as_posix()}/"): document for document in documents}


TABLES = {
    "a.csv": delimited(","),
    "b.CSV": delimited(";", before="Search results\n\n"),
    "c.txt": delimited("\t"),
    "d.xlsx": workbook(),
    "e.jsonl": "".join(
        json.dumps(dict(zip(ROWS[0], r, strict=True))) + "\n" for r in ROWS[1:]
    ).encode(),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_row_of_a_table_is_a_document(name):
    first, second = read_parts(name, TABLES[name])
    assert [passage.text for passage in first.passages] == ["Coffee", TEXT]
    assert (first.name, second.name, first.note) == (
        "row 1",
        "row 2",
        "reading the column 'Abstract'",
    )


def test_a_missing_text_column_names_those_there_are():
    (part,) = read_parts("a.csv", TABLES["a.csv"], "body")
    assert "'Abstract'" in part.reason


def test_clutter_loops_and_our_own_outputs_are_not_read(tmp_path):
    names = ["b/deep.txt", "a.txt", ".git/x.txt", ".hidden.txt", "~$a.docx", "a.txt~"]
    account(tmp_path, dict.fromkeys(names, TEXT))
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    small = ConceptMap((Concept(0, "a"), Concept(1, "b")), (Relation(0, 1, "has"),))
    from gistmap.formats._files import WRITERS

    for ending in WRITERS:
        small.save(tmp_path / f"map{ending}")
    assert find_files([tmp_path, tmp_path / "a.txt"]) == [
        tmp_path / "a.txt",
        tmp_path / "b/deep.txt",
    ]


def test_every_file_is_accounted_for(tmp_path, caplog):
    files = {
        "good.txt": TEXT,
        "empty.txt": "",
        "scan.jpg": b"\xff\xd8\xff\xe0\0",
        "script.py": "print('Cells divide.')",
        "cut.docx": zipped(a_txt=TEXT)[:40],
        "german.txt": "Koffein verzögert den Schlaf, und die Wirkung einer Tasse hält bei vielen "
        "Menschen mehrere Stunden lang an.",
        "pack.zip": zipped(copy_md=TEXT, inner_zip=zipped(tea_txt="Tea is a drink.")),
    }
    with caplog.at_level(logging.INFO):
        found = account(tmp_path, files)
    assert {name: (d.reason or d.status).split()[0].strip(".:") for name, d in found.items()} == {
        "good.txt": "read",
        "empty.txt": "empty",
        "scan.jpg": "only",
        "script.py": "unsupported",
        "cut.docx": "damaged",
        "german.txt": "not",
        "pack.zip#copy.md": "a",
        "pack.zip#inner.zip/tea.txt": "read",
    }
    assert "2 read (16 words), 1 duplicate, 5 skipped" in caplog.text
    with pytest.raises(InputError, match=r"cut\.docx: damaged"):
        pipeline.read(Work(workers=1), tmp_path, strict=True)


def test_nothing_readable_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt: empty"):
        account(tmp_path, {"a.txt": ""})


def test_limits_on_size_and_nesting(tmp_path, monkeypatch):
    nested = TEXT
    for _ in range(5):
        nested = zipped(a_zip=nested)
    assert read_parts("a.zip", nested)[0].reason.startswith("too large")
    monkeypatch.setattr(collection, "LARGEST_FILE", 100)
    assert account(tmp_path, {"a.txt": TEXT, "b.txt": TEXT * 2})["b.txt"].reason.startswith(
        "too large"
    )


def test_a_near_copy_counts_once_and_a_different_article_does_not(tmp_path, examples):
    first, second = (path.read_text("utf-8") for path in sorted(examples.iterdir())[:2])
    edited = first.replace(" the ", " a ", 10)[:-200]
    found = account(tmp_path, {"a.md": edited, "b.md": first, "c.md": second})
    assert [document.status for document in found.values()] == ["duplicate", "read", "read"]
    assert found["a.md"].reason.endswith("b.md")


@pytest.mark.parametrize("name", [*TABLES, "f.zip", "g.txt"])
def test_damage_gives_passages_or_a_reason(name):
    rng = random.Random(name)
    whole = (TABLES | {"f.zip": zipped(a_txt=TEXT), "g.txt": TEXT.encode("utf-16")})[name]
    for _ in range(40):
        data = bytearray(whole[: rng.choice([None, rng.randrange(len(whole)) + 1])])
        for _ in range(rng.randrange(4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        parts = read_parts(name, bytes(data))
        assert parts
        assert all(bool(part.passages) != bool(part.reason) for part in parts)
