"""Results that can be computed again, kept in SQLite. A fault costs time, never the result."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from gistmap.errors import OutputError
from gistmap.storage._folders import cache_folder

log = logging.getLogger(__name__)

LIMIT = 2 << 30
"""Bytes. Past it, the oldest entries go."""

_SCHEMA = """
    PRAGMA page_size = 16384;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS results (
        shelf TEXT, key BLOB, checksum INTEGER, value BLOB, PRIMARY KEY (shelf, key)
    );
"""
_USED = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_EVICT = """
    DELETE FROM results WHERE rowid IN (
        SELECT rowid FROM results ORDER BY rowid LIMIT (SELECT count(*) / 10 + 1 FROM results)
    )
"""
_KEYS_A_QUERY = 900


class Cache:
    """Bytes by key. A shelf's name is a kind of result, a space, and what made it."""

    def __init__(self, enabled: bool = True) -> None:
        self.path = cache_folder() / "results.sqlite"
        self._readable = self._writable = enabled

    def get(self, shelf: str, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The entries that are there, and whole."""
        found: dict[bytes, bytes] = {}
        if self._readable:
            with self._forgiving(reading=True), self._connect() as database:
                for at in range(0, len(keys), _KEYS_A_QUERY):
                    some = keys[at : at + _KEYS_A_QUERY]
                    query = (
                        "SELECT key, checksum, value FROM results "
                        f"WHERE shelf = ? AND key IN ({','.join('?' * len(some))})"
                    )
                    for key, checksum, value in database.execute(query, (shelf, *some)):
                        if _checksum(key, value) != checksum:
                            raise sqlite3.DatabaseError("an entry is damaged")
                        found[key] = value
        return found

    def put(self, shelf: str, entries: Mapping[bytes, bytes]) -> None:
        if self._writable and entries:
            with self._forgiving(reading=False), self._connect() as database, database:
                rows = ((shelf, k, _checksum(k, value), value) for k, value in entries.items())
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
                while database.execute(_USED).fetchone()[0] > LIMIT:
                    if not database.execute(_EVICT).rowcount:
                        break

    def counts(self) -> dict[str, int]:
        """How many entries there are of each kind."""
        counts: dict[str, int] = {}
        if self.path.exists():
            with self._forgiving(reading=True), self._connect() as database:
                for shelf, count in database.execute(
                    "SELECT shelf, count(*) FROM results GROUP BY 1"
                ):
                    kind = shelf.partition(" ")[0]
                    counts[kind] = counts.get(kind, 0) + count
        return counts

    def clear(self) -> None:
        try:
            for path in (self.path, Path(f"{self.path}-journal")):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise OutputError(f"Cannot delete {self.path}: {error.strerror}.") from error

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():  # It will hold the user's text, so others may not read it.
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        with closing(sqlite3.connect(self.path, timeout=30)) as database:
            database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _forgiving(self, reading: bool) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:  # Full, read-only or locked.
            if self._writable:
                log.warning("Cannot use the cache %s (%s), so this is slower.", self.path, error)
            self._readable, self._writable = self._readable and not reading, False
        except (sqlite3.Error, UnicodeError) as error:
            log.warning("The cache %s is damaged (%s), and starts afresh.", self.path, error)
            with suppress(OutputError):
                self.clear()
            if self.path.exists():
                self._readable = self._writable = False


def _checksum(key: object, value: object) -> int:
    return crc32(value, crc32(key)) if isinstance(key, bytes) and isinstance(value, bytes) else -1
