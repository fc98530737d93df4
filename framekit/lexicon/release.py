"""The files of a FrameNet release, in a folder or in NLTK's zip."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ..errors import FormatError

if TYPE_CHECKING:
    from ..files import Input

NAMESPACE = "http://framenet.icsi.berkeley.edu"
_XSI = "http://www.w3.org/2001/XMLSchema-instance"
NAMESPACES = {None: NAMESPACE, "xsi": _XSI}
SCHEMA_LOCATION = f"{{{_XSI}}}schemaLocation"
MOST_BYTES = 64 << 20
"""The size of the largest file in a zip."""
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
_PARTS = ("frame", "fulltext", "lu")


class Release:
    """A folder or zip that holds `frame/`, `fulltext/` or `lu/`, at its top or one level down."""

    def __init__(self, path: Path) -> None:
        self.path = path
        root = _root(path)
        if root is None:
            path.stat()
            raise FormatError("not a FrameNet release: no frame, fulltext or lu folder", str(path))
        self._root = root

    @staticmethod
    def is_at(path: Path) -> bool:
        """Say whether a path holds a release."""
        return _root(path) is not None

    def has(self, member: str) -> bool:
        """Say whether a file or folder is there."""
        return self._find(member).exists()

    def members(self, folder: str) -> list[str]:
        """List a folder's XML files, with numbers in numeric order."""
        from ..files import natural_order

        if not (self._root / folder).is_dir():
            return []
        names = [file.name for file in (self._root / folder).iterdir() if _is_xml(file.name)]
        names.sort(key=lambda name: natural_order(name[: -len(".xml")]))
        return [f"{folder}/{name}" for name in names]

    @contextmanager
    def open(self, member: str) -> Iterator["Input"]:
        """Open one file."""
        from ..files import open_input

        file = self._find(member)
        with open_input(file if isinstance(file, Path) else _unzipped(file)) as source:
            source.path = Path(member)
            yield source

    def name_of(self, member: str) -> str:
        """Name one file for a message."""
        return str(self._find(member))

    def _find(self, member: str) -> Path | zipfile.Path:
        """Find a file, which at the top may be in another letter case, or gzipped."""
        exact = self._root / member
        if "/" in member or exact.exists():
            return exact
        files = {file.name.lower().removesuffix(".gz"): file for file in self._root.iterdir()}
        return files.get(member.lower(), exact)


def _unzipped(file: zipfile.Path) -> IO[bytes]:
    try:
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except _DAMAGE as error:
        raise FormatError(f"cannot be unzipped: {error}", str(file)) from error
    if len(content) > MOST_BYTES:
        cause = f"larger than the limit of {MOST_BYTES >> 20} MiB in a zip; unpack it first"
        raise FormatError(cause, str(file))
    unzipped = io.BytesIO(content)
    unzipped.name = str(file)
    return unzipped


def refuse_official(folder: Path) -> None:
    """Keep a writer out of a downloaded release, where it would replace whole folders."""
    if (folder / "schema").is_dir() and Release.is_at(folder):
        raise FormatError("holds a FrameNet release; write to another folder", str(folder))


def _root(path: Path) -> Path | zipfile.Path | None:
    top: Path | zipfile.Path
    if path.is_dir():
        top = path
    elif path.is_file() and zipfile.is_zipfile(path):
        try:
            top = zipfile.Path(path)
        except _DAMAGE as error:
            raise FormatError(f"cannot be unzipped: {error}", str(path)) from error
    else:
        return None
    if _has_parts(top):
        return top
    # Unpacking a zip leaves one folder, and on a Mac some hidden ones.
    below = [child for child in top.iterdir() if not child.name.startswith((".", "__"))]
    return below[0] if len(below) == 1 and _has_parts(below[0]) else None


def _has_parts(folder: Path | zipfile.Path) -> bool:
    return any(
        (folder / part).is_dir() and any(_is_xml(file.name) for file in (folder / part).iterdir())
        for part in _PARTS
    )


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".xml.gz")) and not name.startswith(".")
