"""Asks the cache for each result, and has workers make the rest."""

import os
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from gistmap.errors import UsageError
from gistmap.extraction import cut
from gistmap.progress import Progress, silent
from gistmap.reading import STANDARD_INPUT, Part, Unreadable, load
from gistmap.records import Sentence, StrPath, Text
from gistmap.storage import Cache, find_parser
from gistmap.support.memory import collector_paused
from gistmap.work import _tasks as tasks
from gistmap.work._cluster import Cluster
from gistmap.work._packing import pack_sentences, unpack_parts, unpack_sentences
from gistmap.work._versions import code_version, parser_version, reading_version
from gistmap.work._workers import Job, Processes

if TYPE_CHECKING:
    from gistmap.vectors import Encoder, Source

# A worker takes a second or two to start, and must earn that back.
_FILE_BYTES_A_WORKER = 2 << 20
_TEXT_BYTES_A_WORKER = 60_000

_TEXT_BYTES_A_JOB = 20_000
_PHRASES_A_JOB = 1000


class Work:
    """Where results come from. None of its options can change one."""

    def __init__(
        self,
        workers: int | None = None,
        scheduler: Any = None,
        cache: bool = True,
        progress: Progress = silent,
    ) -> None:
        if workers is not None and workers < 1:
            raise UsageError(f"There must be at least 1 worker, not {workers}.")
        self._workers = Processes(workers) if scheduler is None else Cluster(scheduler)
        self._cache, self.progress = Cache(cache), progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.close()

    def read(self, files: Sequence[Path], text_column: str | None) -> list[list[Part]]:
        """The parts of each file."""
        self.progress("Reading", 0, 0)
        shelf = f"files {reading_version()} {text_column!r}"
        parts: dict[Path, list[Part]] = {}
        missing: dict[Path, int] = {}
        sent: list[tuple[Path, bytes]] = []

        def contents(some: Sequence[Path]) -> Iterator[tuple[Path, bytes, bytes]]:
            for file in some:
                try:
                    data = load(file)
                except Unreadable as error:
                    parts[file] = [Part(reason=str(error))]
                else:
                    yield file, sha256(data).digest() + os.fsencode(file.suffix.lower()), data

        def jobs() -> Iterator[Job]:
            # Read again and not kept, since a collection may not fit in memory.
            for file, key, data in contents(list(missing)):
                sent.append((file, key))
                yield file.name, data, text_column, reading_version()

        if STANDARD_INPUT in files:
            missing[STANDARD_INPUT] = 0
        for file, key, data in contents([file for file in files if file != STANDARD_INPUT]):
            if stored := self._cache.get(shelf, [key]):
                parts[file] = unpack_parts(stored[key])
            else:
                missing[file] = len(data)
        shares = min(len(missing), sum(missing.values()) // _FILE_BYTES_A_WORKER)
        for done, packed in enumerate(self._workers.run(tasks.read, jobs(), shares)):
            file, key = sent[done]
            parts[file] = unpack_parts(packed)
            # What looks like damage may have been a busy machine.
            if not any(str(part.reason).startswith(("damaged", "too")) for part in parts[file]):
                self._cache.put(shelf, {key: packed})
            self.progress("Reading", done + 1, len(missing))
        return [parts[file] for file in files]

    def parse(self, texts: Sequence[Text], parser: StrPath) -> dict[int, list[Sentence]]:
        """The sentences of each document that was read, by its id."""
        self.progress("Parsing", 0, 0)
        version = parser_version(find_parser(parser))
        shelf = f"extractions {version}"
        pieces: dict[bytes, bytes] = {}
        keys: dict[int, list[bytes]] = {text.document.id: [] for text in texts if text.passages}
        for text in texts:
            for piece in map(pack_sentences, cut(text.passages)):
                keys[text.document.id].append(key := sha256(piece).digest())
                pieces[key] = piece
        results = self._cache.get(shelf, list(pieces))
        batches = list(_batches({k: piece for k, piece in pieces.items() if k not in results}))
        del pieces
        shares = sum(len(p) for batch in batches for p in batch.values()) // _TEXT_BYTES_A_WORKER
        jobs = ((list(batch.values()), os.fspath(parser), version) for batch in batches)
        for done, packed in enumerate(self._workers.run(tasks.parse, jobs, shares)):
            fresh = dict(zip(batches[done], packed, strict=True))
            self._cache.put(shelf, fresh)  # At once, so that a run that is killed can resume.
            results |= fresh
            self.progress("Parsing", done + 1, len(batches))
        if isinstance(self._workers, Processes):
            self._workers.close()  # Their memory is needed now.
        self.progress("Gathering sentences", 0, 0)
        with collector_paused():
            return {
                document: [sentence for key in own for sentence in unpack_sentences(results[key])]
                for document, own in keys.items()
            }

    def open_encoder(self, source: "Source") -> "Encoder":
        from gistmap.vectors import open_encoder

        remote = _RemoteEncoder(self._workers) if isinstance(self._workers, Cluster) else None
        return open_encoder(source, self._cache, remote)


class _RemoteEncoder:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster

    def encode(self, phrases: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        starts = range(0, len(phrases), _PHRASES_A_JOB)
        jobs = ((phrases[at : at + _PHRASES_A_JOB], code_version()) for at in starts)
        joined = bytearray().join(self._cluster.run(tasks.encode, jobs, len(starts)))
        return np.frombuffer(joined, np.float32).reshape(len(phrases), -1)


def _batches(pieces: Mapping[bytes, bytes]) -> Iterator[dict[bytes, bytes]]:
    """Short documents travel together. The parser's results do not depend on their company."""
    batch: dict[bytes, bytes] = {}
    size = 0
    for key, piece in pieces.items():
        batch[key] = piece
        size += len(piece)
        if size >= _TEXT_BYTES_A_JOB:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch
