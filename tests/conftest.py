import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val):
    """Archives hold the time, and parallel workers must agree on every test's name."""
    return "bytes" if isinstance(val, bytes) else ascii(val[:40]) if isinstance(val, str) else None


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTMAP_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def plain_logging(monkeypatch):
    """Undoes what a command, run in this process, does to the logger."""
    logger = logging.getLogger("gistmap")
    monkeypatch.setattr(logger, "handlers", [])
    monkeypatch.setattr(logger, "propagate", True)
    yield
    logger.setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples" / "sleep"


@pytest.fixture(scope="session")
def run():
    """Run the command as a user would, in a process of its own."""

    def run(*arguments, stdin=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "gistmap", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment,
        )

    return run
