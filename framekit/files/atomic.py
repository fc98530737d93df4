"""Output that appears whole or not at all."""

import codecs
import errno
import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, cast

from pydantic_core import to_json

Destination = str | os.PathLike[str] | IO[bytes] | IO[str]
"""A path, `-` for standard output, or an open stream."""


@contextmanager
def atomic(destination: Destination) -> Iterator[IO[bytes]]:
    """Open a binary stream that replaces a file once the block succeeds. `.gz` compresses."""
    if not isinstance(destination, str | os.PathLike) or destination == "-":
        given = sys.stdout if isinstance(destination, str) else destination
        given.flush()
        binary = _binary(given)
        yield binary
        binary.flush()
        return
    path = Path(destination)
    # A pipe or a device can only be written in place.
    in_place = path.exists() and not path.is_file()
    with path.open("wb") if in_place else _replacing(path) as file, _packing(file, path) as stream:
        yield stream


@contextmanager
def atomic_folder(destination: str | os.PathLike[str]) -> Iterator[Path]:
    """Give an empty folder whose contents move to `destination` once the block succeeds.

    In a folder that exists, entries of the same names are replaced and the others stay.
    """
    path = Path(destination).resolve()
    if path.exists() and not path.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), os.fspath(destination))
    work = _temporary(path if path.exists() else path.parent)
    new, old = work / "new", work / "old"
    try:
        new.mkdir(parents=True)
        yield new
        if not path.exists():
            new.rename(path)
            return
        old.mkdir()
        for entry in sorted(new.iterdir()):
            if (path / entry.name).is_dir():
                (path / entry.name).rename(old / entry.name)
            entry.replace(path / entry.name)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def write_json_lines(rows: Iterable[object], destination: Destination) -> None:
    """Write models or JSON values, one a line."""
    with atomic(destination) as stream:
        for row in rows:
            stream.write(to_json(row, inf_nan_mode="null") + b"\n")


def _temporary(folder: Path) -> Path:
    return folder / f".framekit-{os.urandom(6).hex()}.tmp"


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    real = path.resolve()
    temporary = _temporary(real.parent)
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        file = temporary.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            if real.exists():
                shutil.copymode(real, temporary)
            yield file
        temporary.replace(real)
    finally:
        temporary.unlink(missing_ok=True)


def _packing(file: IO[bytes], path: Path) -> AbstractContextManager[IO[bytes]]:
    if path.suffix.lower() != ".gz":
        return nullcontext(file)
    return cast("IO[bytes]", gzip.GzipFile("", "wb", 6, file, mtime=0))


def _binary(stream: Any) -> IO[bytes]:
    if hasattr(stream, "buffer"):
        return cast("IO[bytes]", stream.buffer)
    return cast("IO[bytes]", _Decoding(stream) if isinstance(stream, io.TextIOBase) else stream)


class _Decoding(io.RawIOBase):
    """Passes UTF-8 bytes on to a stream that takes only text."""

    def __init__(self, text: io.TextIOBase) -> None:
        self._text = text
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._text.write(self._decoder.decode(data))
        return len(data)
