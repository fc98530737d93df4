"""What a format reads from and writes to."""

import gzip
import io
import shutil
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import IO, Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from ..errors import FormatError

Origin = str | PathLike[str] | IO[bytes] | IO[str]
"""A path, `-` for standard input, or an open stream."""

MAX_RECORD = 64 * 2**20
"""The size of the longest line or plain text."""
MAX_EXPANSION = 250
"""How many times its own size a gzip file may expand to, once past `_FREE_EXPANSION` bytes."""
_FREE_EXPANSION = 16 * 2**20
_HEAD = 2**16

_M = TypeVar("_M", bound=BaseModel)
_T = TypeVar("_T")


@dataclass(frozen=True)
class ReadOptions:
    """What the caller asked of a reader. `on_error` takes each bad record's error."""

    column: str | None = None
    id_column: str | None = None
    split: str | None = None
    on_error: Callable[[FormatError], object] | None = None


@dataclass
class Input:
    """A file being read. `head` is its start, and `line` is where the last record began."""

    name: str
    stream: IO[bytes]
    path: Path | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    head: bytes = b""
    line: int | None = None
    root: Path | None = None

    @property
    def label(self) -> str | None:
        """An id for the file: its name, or its path inside the folder that is being read."""
        if self.path is None:
            return None
        return self.path.relative_to(self.root or self.path.parent).as_posix()

    @property
    def head_text(self) -> str:
        """The start as text. With zero bytes gone, UTF-16 markup reads like any other."""
        return self.head.decode("utf-8-sig", "ignore").replace("\0", "")

    def error(self, cause: str, line: int | None = None) -> FormatError:
        """Build an error at a line of this file, by default the current one."""
        return FormatError(cause, self.name, line or self.line)

    def reject(self, error: FormatError) -> None:
        """Raise a bad record's error, unless the caller asked to be told and to go on."""
        if self.options.on_error is None:
            raise error from None
        self.options.on_error(error)

    @contextmanager
    def rereadable(self) -> Iterator[None]:
        """Make `stream` seekable inside the block, through a temporary file if need be."""
        if self.stream.seekable():
            yield
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self.stream, copy)
            copy.seek(0)
            self.stream = copy
            yield

    def lines(self, keep_ends: bool = False) -> Iterator[tuple[int, str]]:
        """Yield the lines of UTF-8 text, numbered from 1."""
        text = io.TextIOWrapper(self.stream, "utf-8-sig", "surrogateescape", newline="")
        for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD + 1), ""), 1):
            self.line = number
            if len(line) > MAX_RECORD:
                raise self.error(f"the line is longer than the limit of {MAX_RECORD >> 20} MiB")
            try:
                line.isascii() or line.encode()
            except UnicodeEncodeError:
                self.reject(self.error("not UTF-8 text; save the file as UTF-8"))
            else:
                yield number, line if keep_ends else line.rstrip("\r\n")

    def json_lines(self, model: type[_M]) -> Iterator[_M]:
        """Yield each JSON line as an instance of a model."""
        return self.json_records(model.model_validate)

    def json_records(self, build: Callable[[dict[str, Any]], _T]) -> Iterator[_T]:
        """Yield what `build` makes of each line's object. A `ValueError` marks a bad record."""
        for _, line in self.lines():
            if not line or line.isspace():
                continue
            try:
                record = build(_json_object(line))
            except ValueError as error:
                self.reject(self.error(describe(error)))
            else:
                yield record


def _json_object(line: str) -> dict[str, Any]:
    try:
        # Files that were joined end to end have a byte order mark inside.
        value = from_json(line.removeprefix("\ufeff"))
    except ValueError as error:
        cause = str(error).replace("line 1 ", "").replace("recursion limit", "nesting limit")
        raise ValueError(f"not valid JSON, with one object a line: {cause}") from None
    if not isinstance(value, dict):
        raise ValueError("expected a JSON object, one a line")
    return value


def describe(error: ValueError) -> str:
    """Say in one line which field of a record is wrong, and why."""
    if not isinstance(error, ValidationError):
        return str(error)
    faults = error.errors(include_url=False, include_input=False)
    first = min(faults, key=lambda fault: fault["type"] == "extra_forbidden")
    place = ".".join(map(str, first["loc"]))
    if first["type"] == "missing":
        return f'"{place}" is missing'
    cause = first["msg"].removeprefix("Value error, ").replace("valid tuple", "list")
    return f'"{place}": {cause}' if place else cause


@dataclass
class Output:
    """A file being written, with a count of what its format cannot hold."""

    name: str
    stream: IO[bytes]
    path: Path | None = None
    losses: Counter[str] = field(default_factory=Counter)

    def lost(self, what: str, count: int = 1) -> None:
        """Count things that are left out. `what` is a plural, such as `scores`."""
        if count:
            self.losses[what] += count


class _Pulled(io.RawIOBase):
    """A binary stream over a `read` function, after some bytes that were taken already."""

    def __init__(self, read: Callable[[int], bytes | str], taken: bytes = b"") -> None:
        self._read = read
        self._pending = memoryview(taken)
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._pending:
            data = self._read(len(buffer))
            encoded = data.encode(errors="surrogatepass") if isinstance(data, str) else data
            self._pending = memoryview(encoded)
        size = min(len(self._pending), len(buffer))
        buffer[:size], self._pending = self._pending[:size], self._pending[size:]
        self.count += size
        return size


def _unpacked(stream: IO[bytes], name: str) -> IO[bytes]:
    packed = _Pulled(stream.read)
    archive = gzip.GzipFile(fileobj=io.BufferedReader(packed))

    def read(size: int) -> bytes:
        # While the ratio is suspect, look ahead instead of handing a reader millions of lines.
        data = bytearray()
        try:
            while chunk := archive.read(size):
                data += chunk
                total = unpacked.count + len(data)
                if total > max(_FREE_EXPANSION, MAX_EXPANSION * packed.count):
                    cause = f"expands past the limit of {MAX_EXPANSION} times its size"
                    raise FormatError(f"the gzip data {cause}; if it is genuine, unpack it", name)
                # The count of packed bytes runs ahead by what gzip has buffered.
                if total <= MAX_EXPANSION * (packed.count - 4 * _HEAD):
                    break
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise FormatError(f"the gzip data is damaged or cut short: {error}", name) from None
        return bytes(data)

    unpacked = _Pulled(read)
    return io.BufferedReader(unpacked, _HEAD)


def _peek(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    head = stream.read(_HEAD)
    if stream.seekable():
        stream.seek(0)
        return head, stream
    return head, io.BufferedReader(_Pulled(stream.read, head), _HEAD)


@contextmanager
def open_input(origin: Origin, options: ReadOptions | None = None) -> Iterator[Input]:
    """Open a path or wrap a stream, undoing gzip. A stream that was given stays open."""
    with ExitStack() as stack:
        path = None
        stream: IO[bytes]
        if isinstance(origin, str | PathLike) and origin != "-":
            name, path = fspath(origin), Path(origin)
            stream = stack.enter_context(path.open("rb"))
        else:
            given = sys.stdin.buffer if isinstance(origin, str | PathLike) else origin
            name = "<stdin>" if origin == "-" else str(getattr(given, "name", "<stream>"))
            stream = io.BufferedReader(_Pulled(given.read), _HEAD)
        head, stream = _peek(stream)
        if head.startswith(b"\x1f\x8b"):
            head, stream = _peek(_unpacked(stream, name))
        yield Input(name, stream, path, options or ReadOptions(), head)
