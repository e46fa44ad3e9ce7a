import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

import gistmap
from gistmap.cli import app
from gistmap.storage import Cache, models_folder
from gistmap.storage import _cache as cache
from gistmap.work import _tasks as tasks


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTMAP_CACHE", str(tmp_path / "cache"))
    return Cache()


@pytest.fixture
def parsed(monkeypatch):
    """The pieces that reach the parser."""
    pieces, parse = [], tasks.parse

    def spy(some, *rest):
        pieces.extend(some)
        return parse(some, *rest)

    monkeypatch.setattr(tasks, "parse", spy)
    return pieces


def test_only_a_changed_file_is_parsed_again_and_the_map_is_a_clean_runs(
    examples, tmp_path, parsed
):
    folder = shutil.copytree(examples, tmp_path / "sleep")
    first, second, *_ = sorted(folder.iterdir())
    gistmap.extract(folder)
    first.write_text(first.read_text("utf-8") + "\nMelatonin improves memory.\n", "utf-8")
    second.unlink()
    parsed.clear()
    cached = gistmap.summarize(folder, alternatives=False)
    assert len(parsed) == 1
    assert cached == gistmap.summarize(folder, alternatives=False, cache=False)


def test_a_killed_run_resumes_and_another_size_never_loads_spacy(examples, store, parsed):
    script = (
        "import os, sys, gistmap\n"
        "def die(stage, done, total):\n"
        "    if stage == 'Parsing' and done: os.kill(os.getpid(), 9)\n"
        "gistmap.extract(sys.argv[1], progress=die)"
    )
    killed = subprocess.run([sys.executable, "-c", script, examples])
    assert killed.returncode == -signal.SIGKILL
    gistmap.extract(examples)
    assert 0 < len(parsed) < 10
    script = (
        "import sys, gistmap\n"
        "gistmap.summarize(sys.argv[1], size=4, focus='naps')\n"
        "sys.exit('spacy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, examples], check=True)


@pytest.mark.parametrize("where", ["header", "entry"])
def test_damage_costs_a_warning_and_the_cache_starts_afresh(store, caplog, where):
    store.put("shelf", {b"key": b"precious"})
    data = store.path.read_bytes()
    store.path.write_bytes(
        data[9:] if where == "header" else data.replace(b"precious", b"previous")
    )
    assert store.get("shelf", [b"key"]) == {}
    assert "damaged" in caplog.text
    store.put("shelf", {b"key": b"new"})
    assert store.get("shelf", [b"key"]) == {b"key": b"new"}


def test_a_cache_that_cannot_be_written_costs_one_warning(store, caplog):
    store.path.parent.write_text("a file where the folder should be")
    assert gistmap.extract(texts="Cells contain water.")[0].relation == "contain"
    assert caplog.text.count("Cannot use the cache") == 1


def test_a_full_cache_is_still_read(store, caplog, monkeypatch):
    store.put("shelf", {b"old": b"kept"})
    monkeypatch.setattr(cache, "_SCHEMA", "PRAGMA max_page_count = 1;")
    store.put("shelf", {b"new": bytes(1 << 20)})
    assert "full" in caplog.text
    assert store.get("shelf", [b"old", b"new"]) == {b"old": b"kept"}


def test_it_is_private_and_bounded(store, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT", 1 << 20)
    keys = [bytes([n]) for n in range(40)]
    for key in keys:
        store.put("shelf", {key: bytes(100_000)})
    assert store.path.stat().st_size < 1.3 * cache.LIMIT
    assert list(store.get("shelf", [keys[0], keys[-1]])) == [keys[-1]]
    assert os.name == "nt" or not store.path.stat().st_mode & 0o077


def test_several_users_share_it(store, caplog):
    keys = [bytes([n]) for n in range(60)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: Cache().put("shelf", {key: key}), keys))
    assert len(store.get("shelf", keys)) == 60
    assert not caplog.text


def test_info_and_clear(store):
    store.put("vectors of a model", {b"a": b"1", b"b": b"2"})
    assert "2 vectors" in CliRunner().invoke(app, ["cache", "info"]).output
    assert CliRunner().invoke(app, ["cache", "clear"]).exit_code == 0
    assert not store.path.exists()


def test_a_run_leaves_nothing_outside_its_cache(run, examples, tmp_path):
    """ONNX Runtime's telemetry, if it were on, would leave a device id and a queue of events."""
    places = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(tmp_path))
    done = run("map", examples / "caffeine.txt", GISTMAP_MODELS=str(models_folder()), **places)
    assert done.returncode == 0
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
