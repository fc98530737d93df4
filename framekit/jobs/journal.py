"""The finished batches of a job, kept beside its output until the output is whole."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import FormatError
from .batches import Batch, Result

VERSION = 1


class Journal:
    """Results by batch. One is used again only for the very input that it was made from."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.keep = False
        """Whether to outlast the job, so that its failures can be tried again."""

    def has(self, batch: Batch) -> bool:
        """Say whether a batch is done. One with failures is not, so it is tried again."""
        query = "SELECT 1 FROM batches WHERE number = ? AND digest = ? AND failures = 0"
        return bool(self._database.execute(query, (batch.number, batch.digest)).fetchall())

    def add(self, result: Result) -> None:
        """Keep a result, in one transaction."""
        row = result.number, result.digest, len(result.failures), zlib.compress(result.data, 1)
        self._database.execute("INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?)", row)

    def results(self, batches: int) -> Iterator[bytes]:
        """Stream the results of the first so many batches, in order."""
        for number in range(batches):
            [(data,)] = self._database.execute(
                "SELECT data FROM batches WHERE number = ?", [number]
            )
            yield zlib.decompress(data)


def journal_of(output: Path) -> Path:
    """Return where the progress towards an output is kept."""
    whole = output.absolute()
    return whole.with_name(f".{whole.name}.progress")


@contextmanager
def open_journal(path: Path, settings: str, resume: bool) -> Iterator[Journal]:
    """Lock a journal for one job. It is removed once the block succeeds, or if it holds nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    spent = False
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            _prepare(database, path, settings, resume)
            try:
                yield (journal := Journal(database))
                spent = not journal.keep
            finally:
                query = "SELECT 1 FROM batches WHERE failures = 0 LIMIT 1"
                spent = spent or not database.execute(query).fetchall()
    except sqlite3.DatabaseError as error:
        if "locked" in str(error):
            raise FormatError("another run is writing this output", str(path)) from None
        hint = "; delete this file to start again" if type(error) is sqlite3.DatabaseError else ""
        raise FormatError(f"cannot keep the job's progress: {error}{hint}", str(path)) from error
    finally:
        if spent:
            path.unlink(missing_ok=True)


def _prepare(database: sqlite3.Connection, path: Path, settings: str, resume: bool) -> None:
    # With an exclusive lock, the write-ahead log also works on a network file system.
    database.executescript(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"
    )
    [(version,)] = database.execute("PRAGMA user_version")
    if resume and version > VERSION:
        raise FormatError("saved by a newer framekit; upgrade, or run without --resume", str(path))
    if resume and version:
        [(saved,)] = database.execute("SELECT settings FROM job")
        if saved != settings:
            cause = f"the unfinished run had other settings, {saved}; use those, or drop --resume"
            raise FormatError(cause, str(path))
        return
    database.executescript(
        f"""
        BEGIN;
        DROP TABLE IF EXISTS job;
        DROP TABLE IF EXISTS batches;
        CREATE TABLE job (settings TEXT);
        CREATE TABLE batches (number INTEGER PRIMARY KEY, digest BLOB, failures INTEGER, data BLOB);
        PRAGMA user_version = {VERSION};
        """
    )
    database.execute("INSERT INTO job VALUES (?)", [settings])
    database.execute("COMMIT")
