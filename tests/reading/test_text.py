import textwrap

import pytest

from gistmap.errors import InputError
from gistmap.reading import find_files, read_files
from gistmap.records import Passage

PARAGRAPH = "The café’s coffee contains caffeine. Caffeine delays sleep for several hours."
CLEAN = f"Coffee\n\n{PARAGRAPH}\n"
PASSAGES = (Passage("Coffee", heading=True), Passage(PARAGRAPH))


def read(folder, name, data):
    (folder / name).write_bytes(data)
    return read_files([folder / name])[0]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(PARAGRAPH, textwrap.fill(PARAGRAPH, 30)).encode(),
        CLEAN.replace("é", "e\u0301").replace("coffee c", "co\ufb00ee\u00a0c").encode(),
    ],
)
def test_any_way_of_saving_gives_the_same_passages(tmp_path, data):
    assert read(tmp_path, "a.TXT", data).passages == PASSAGES


def test_markdown_keeps_its_prose_only(tmp_path):
    marked = PARAGRAPH.replace("caffeine.", "[**caffeine**](x.html).")
    source = f"---\ntitle: x\n---\n# Coffee\n\n```\ncode\n```\n\n![pic](a.png)\n\n{marked}\n"
    assert read(tmp_path, "a.md", source.encode()).passages == PASSAGES


def test_folders_are_read_recursively_without_hidden_files_or_repeats(tmp_path):
    for name in ("b/deep.txt", "a.txt", ".git/x.txt", ".hidden.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(CLEAN, "utf-8")
    found = find_files([tmp_path, tmp_path / "a.txt"])
    assert found == [tmp_path / "a.txt", tmp_path / "b/deep.txt"]


def test_a_bad_file_is_skipped_unless_it_is_the_only_one(tmp_path):
    (tmp_path / "a.txt").write_text("")
    with pytest.raises(InputError, match=r"a\.txt: empty"):
        read_files(find_files([tmp_path]))
    (tmp_path / "b.txt").write_text(CLEAN, "utf-8")
    assert [t.document.status for t in read_files(find_files([tmp_path]))] == ["skipped", "read"]
