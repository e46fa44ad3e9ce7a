import errno
import os
import stat

import pytest

from gistmap.errors import OutputError
from gistmap.support.atomic import check_writable, replacing


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "map.cmap"
    path.write_text("old")
    return path


def write(path, text="new"):
    with replacing(path) as draft:
        draft.write_text(text)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_target_changes_only_at_the_end(old):
    with replacing(old) as draft:
        draft.write_text("new")
        assert (draft.parent, draft.suffix) == (old.parent, old.suffix)
        assert old.read_text() == "old"
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("raised", "seen"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (ValueError(), ValueError),
        (OSError(errno.ENOSPC, "No space left on device"), OutputError),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(old, raised, seen):
    with pytest.raises(seen), replacing(old) as draft:
        draft.write_text("half")
        raise raised
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_new_file_has_the_mode_of_any_other(old):
    write(old.with_name("new.cmap"))
    assert mode(old.with_name("new.cmap")) == mode(old)


def test_an_existing_file_keeps_its_mode(old):
    old.chmod(0o640)
    write(old)
    assert mode(old) == 0o640


def test_a_link_is_written_through(old):
    link = old.with_name("link.cmap")
    link.symlink_to(old)
    write(link)
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_the_longest_name_can_be_written(tmp_path):
    write(tmp_path / ("n" * 250 + ".cmap"))


def test_checking_touches_nothing(old):
    check_writable(old, inputs=[old.parent, old.with_name("gone.md")])
    check_writable(old.with_name("new.cmap"))
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing/map.cmap", "there is no folder"),
        ("map.cmap/map.cmap", "there is no folder"),
        (".", "it is a folder"),
        ("loop", "leads back to itself"),
        ("pipe", "not an ordinary file"),
        ("n" * 300, "too long"),
    ],
)
def test_an_impossible_target_is_named_with_its_cause(old, name, cause):
    (old.parent / "loop").symlink_to("loop")
    os.mkfifo(old.parent / "pipe")
    with pytest.raises(OutputError, match=cause):
        check_writable(old.parent / name)


def test_an_input_is_refused_under_any_name(old):
    link = old.with_name("notes.md")
    link.symlink_to(old)
    with pytest.raises(OutputError, match="one of the inputs"):
        check_writable(old, inputs=[link])


@pytest.mark.parametrize(("name", "cause"), [("map.cmap", "read-only"), ("new", "no permission")])
def test_a_lack_of_permission_is_refused(old, monkeypatch, name, cause):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Modes would not stop root.
    with pytest.raises(OutputError, match=cause):
        check_writable(old.with_name(name))
