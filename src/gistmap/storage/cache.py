"""Results that can be computed again, kept in SQLite. A fault costs time, never the result."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from gistmap.storage.folders import cache_folder

log = logging.getLogger(__name__)

_SCHEMA = """
    PRAGMA page_size = 16384;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (
        shelf TEXT, key BLOB, value BLOB, PRIMARY KEY (shelf, key)
    );
"""
_KEYS_A_QUERY = 900


class Cache:
    """Bytes by key. A shelf's name says what made its entries, down to the version."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = (folder or cache_folder()) / "cache.sqlite"
        self._usable = True

    def get(self, shelf: str, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The entries that are there."""
        found: dict[bytes, bytes] = {}
        if self._usable:
            with self._forgiving(), self._connect() as database:
                for at in range(0, len(keys), _KEYS_A_QUERY):
                    some = keys[at : at + _KEYS_A_QUERY]
                    holes = ",".join("?" * len(some))
                    query = f"SELECT key, value FROM entries WHERE shelf = ? AND key IN ({holes})"
                    found.update(database.execute(query, (shelf, *some)))
        return found

    def put(self, shelf: str, entries: Mapping[bytes, bytes]) -> None:
        if self._usable and entries:
            with self._forgiving(), self._connect() as database, database:
                rows = ((shelf, key, value) for key, value in entries.items())
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=30)) as database:
            database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self._usable = False
            log.warning("Going on without the cache %s (%s). Delete it.", self._path, error)
