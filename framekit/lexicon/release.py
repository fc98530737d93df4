"""The files of a FrameNet release, in a folder or in NLTK's zip."""

import re
import zipfile
from pathlib import Path
from typing import IO

from ..errors import FormatError

NAMESPACE = "http://framenet.icsi.berkeley.edu"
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
        return (self._root / member).exists()

    def members(self, folder: str) -> list[str]:
        """List a folder's XML files, with numbers in numeric order."""
        if not self.has(folder):
            return []
        names = [file.name for file in (self._root / folder).iterdir() if _is_xml(file.name)]
        return [f"{folder}/{name}" for name in sorted(names, key=_natural)]

    def open(self, member: str) -> IO[bytes]:
        """Open one file."""
        return (self._root / member).open("rb")

    def name_of(self, member: str) -> str:
        """Name one file for a message."""
        return str(self._root / member)


def _root(path: Path) -> Path | zipfile.Path | None:
    top: Path | zipfile.Path
    if path.is_dir():
        top = path
    elif path.is_file() and zipfile.is_zipfile(path):
        top = zipfile.Path(path)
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
    return name.lower().endswith(".xml") and not name.startswith(".")


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name[:-4])]
