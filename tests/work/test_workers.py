import os
import socket

import psutil
import pytest
from distributed import Client, LocalCluster

import gistmap
from gistmap.errors import GistmapError, ModelError
from gistmap.extraction import cut
from gistmap.records import Passage
from gistmap.work import _cluster as cluster
from gistmap.work import _session as session
from gistmap.work._workers import Processes

OPTIONS = {"size": 12, "alternatives": False, "cache": False}


def once_parsing(action):
    """A progress callback that acts when the first job of parsing is done."""
    return lambda stage, done, _: stage == "Parsing" and done == 1 and action()


def test_workers_give_the_local_map_though_one_dies(examples, local_map, small_jobs, caplog):
    def kill_one():
        children = psutil.Process().children()
        next(child for child in children if "LokyProcess" in " ".join(child.cmdline())).kill()

    found = gistmap.summarize(examples, workers=2, progress=once_parsing(kill_one), **OPTIONS)
    assert found == local_map
    assert "A worker died" in caplog.text


def test_a_job_that_always_kills_its_worker_is_an_error():
    with pytest.raises(GistmapError, match="keep dying"):
        list(Processes(2).run(os._exit, [(1,), (1,)], shares=2))


def test_a_small_job_starts_no_worker():
    assert list(Processes(2).run(os.getpid, [()], shares=1)) == [os.getpid()]


def test_a_huge_paragraph_is_cut_into_pieces():
    pieces = list(cut([Passage("Cells contain water. " * 10_000 + "End.")]))
    assert len(pieces) > 4
    assert sum(map(len, pieces)) == 10_001


@pytest.fixture(scope="module")
def client():
    local = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with local, Client(local, set_as_default=False) as client:
        yield client


def test_a_cluster_gives_the_local_map_though_a_worker_dies(
    examples, local_map, small_jobs, client
):
    victim = psutil.Process(min(client.run(os.getpid).values()))
    progress, address = once_parsing(victim.kill), client.scheduler.address
    assert gistmap.summarize(examples, scheduler=address, progress=progress, **OPTIONS) == local_map
    assert not victim.is_running()


@pytest.mark.parametrize(
    ("module", "version"), [(cluster, "code_version"), (session, "parser_version")]
)
def test_a_worker_with_another_version_is_an_error(client, monkeypatch, module, version):
    real, here = getattr(module, version), os.getpid()
    monkeypatch.setattr(module, version, lambda *x: "old" if os.getpid() == here else real(*x))
    with pytest.raises(ModelError, match="Install the same"):
        gistmap.extract(texts="Cells contain water.", scheduler=client, cache=False)


def test_a_scheduler_that_does_not_answer_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.5)
    with socket.socket() as ours:  # Bound, so that no one else has the port, but not listening.
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(GistmapError, match="No scheduler answers"):
            gistmap.extract(texts="x", scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
