"""What a format reads from and writes to."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike, fsencode, fspath
from pathlib import Path
from typing import IO, Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

from ..errors import FormatError

Origin = str | PathLike[str] | IO[bytes] | IO[str]
"""A path, `-` for standard input, or an open stream."""

MAX_RECORD = 64 * 2**20
"""The size of the longest line or plain text."""
MAX_EXPANSION = 250
"""How many times its own size a gzip file may expand to, once past `_FREE_EXPANSION` bytes."""
ZERO_BYTES = "not UTF-8 text: it has zero bytes, as UTF-16 and binary files do"
_FREE_EXPANSION = 16 * 2**20
_HEAD = 2**16
_LONGEST_CAUSE = 400
_NOT_UTF8 = "not UTF-8 text; save the file as UTF-8"
# An array, or an object that is spread over several lines.
_ONE_JSON_VALUE = re.compile(r"\s*+(?:\[|\{[ \t]*\n)")

_M = TypeVar("_M", bound=BaseModel)
_T = TypeVar("_T")


@dataclass(frozen=True)
class ReadOptions:
    """What the caller asked of a reader. `on_error` takes each bad record's error."""

    column: str | None = None
    id_column: str | None = None
    split: str | None = None
    on_error: Callable[[FormatError], object] | None = None

    def reject(self, error: FormatError) -> None:
        """Raise a bad record's error, unless the caller asked to be told and to go on."""
        if self.on_error is None:
            raise error from None
        self.on_error(error)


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
        inside = self.path.relative_to(self.root or self.path.parent).as_posix()
        return fsencode(inside).decode(errors="backslashreplace")

    @cached_property
    def head_text(self) -> str:
        """The start as text, with `\\n` ending lines. Without zero bytes, UTF-16 is legible too."""
        text = self.head.decode("utf-8-sig", "ignore").replace("\0", "")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def error(self, cause: str, line: int | None = None) -> FormatError:
        """Build an error at a line of this file, by default the current one."""
        # A cause may quote the file, which can hold anything at any length.
        if len(cause) > _LONGEST_CAUSE:
            cause = f"{cause[: _LONGEST_CAUSE // 2]} ... {cause[-_LONGEST_CAUSE // 2 :]}"
        cause = "".join(one if one.isprintable() else repr(one)[1:-1] for one in cause)
        return FormatError(cause, self.name, line or self.line)

    def reject(self, error: FormatError) -> None:
        """Raise a bad record's error, unless the caller asked to be told and to go on."""
        self.options.reject(error)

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

    def text(self) -> str:
        """Return the whole file as UTF-8 text, with its line ends as they are."""
        data = self.stream.read(MAX_RECORD + 1)
        if len(data) > MAX_RECORD:
            raise self.error(f"the text is longer than the limit of {MAX_RECORD >> 20} MiB")
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise self.error(_NOT_UTF8, error.object.count(b"\n", 0, error.start) + 1) from None
        if "\0" in text:
            raise self.error(ZERO_BYTES, text.count("\n", 0, text.index("\0")) + 1)
        return text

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
                self.reject(self.error(_NOT_UTF8))
            else:
                # Files that were joined end to end have a byte order mark inside.
                yield number, line if keep_ends else line.rstrip("\r\n").removeprefix("\ufeff")

    def json(self, kind: type[_T]) -> _T:
        """Return the whole file as one JSON value of a type, such as `list[str]`."""
        try:
            return TypeAdapter(kind).validate_json(self.text())
        except ValidationError as error:
            raise self.error(describe(error)) from None

    def json_lines(self, model: type[_M]) -> Iterator[_M]:
        """Yield each JSON record as an instance of a model."""
        return self.json_records(model.model_validate)

    def json_records(self, build: Callable[[dict[str, Any]], _T]) -> Iterator[_T]:
        """Yield what `build` makes of each object, one a line or all in an array.

        A `ValueError` marks a bad record.
        """
        whole = _ONE_JSON_VALUE.match(self.head_text) is not None
        values = self._array() if whole else (line for _, line in self.lines() if line.strip())
        for number, value in enumerate(values, 1):
            try:
                fields = value if whole else _json_line(value)
                if not isinstance(fields, dict):
                    raise ValueError("expected a JSON object")
                record = build(fields)
            except ValueError as error:
                self.reject(self.error(f"record {number}: " * whole + describe(error)))
            else:
                yield record

    def _array(self) -> list[Any]:
        try:
            value = from_json(self.text())
        except ValueError as error:
            cause = str(error).replace("recursion limit", "nesting limit")
            raise self.error(f"neither one JSON value nor one object a line: {cause}") from None
        return value if isinstance(value, list) else [value]


def _json_line(line: str) -> object:
    try:
        return from_json(line)
    except ValueError as error:
        cause = str(error).replace("line 1 ", "").replace("recursion limit", "nesting limit")
        raise ValueError(f"not valid JSON, with one object a line: {cause}") from None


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
    """Open a path or wrap a stream, undoing gzip. A stream that was given stays open.

    A model that refuses its fields inside the block is a `FormatError` at the current line.
    """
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
        source = Input(name, stream, path, options or ReadOptions(), head)
        try:
            yield source
        except ValidationError as error:
            raise source.error(describe(error)) from None
