import pytest

import gistmap
from gistmap.work import _session as session


@pytest.fixture(scope="session")
def local_map(examples):
    return gistmap.summarize(examples, size=12, alternatives=False, cache=False, workers=1)


@pytest.fixture
def small_jobs(monkeypatch):
    """Makes the example worth spreading."""
    monkeypatch.setattr(session, "_FILE_BYTES_A_WORKER", 1000)
    monkeypatch.setattr(session, "_TEXT_BYTES_A_WORKER", 1000)
    monkeypatch.setattr(session, "_TEXT_BYTES_A_JOB", 1000)
