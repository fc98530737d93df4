"""The saved form of a lexicon: gzipped JSON Lines, so that each part is parsed only if used."""

import gzip
import json
import zlib
from pathlib import Path
from typing import NamedTuple

from ..errors import FormatError

VERSION = 1
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""What parsing raises on lines that are not as `dump` wrote them."""
_KIND = "framekit-lexicon"
_MOST_BYTES = 256 << 20


class Link(NamedTuple):
    """A `FrameRelation` as a plain tuple, for walks that should not wait for Pydantic."""

    type: str
    parent: str
    child: str
    roles: tuple[tuple[str, str], ...]


class Stored(NamedTuple):
    """A lexicon's parts, each still a line of JSON."""

    name: str
    relations: bytes
    semantic_types: bytes
    forms: bytes
    renames: bytes
    frames: dict[str, bytes]


def dump(stored: Stored) -> bytes:
    """Return the file's content before compression."""
    header = {"format": _KIND, "version": VERSION, "name": stored.name, "frames": [*stored.frames]}
    lines = [json.dumps(header).encode(), *stored[1:-1], *stored.frames.values()]
    return b"\n".join(lines) + b"\n"


def load(path: Path) -> Stored:
    """Split a saved lexicon into its parts."""
    try:
        with gzip.open(path) as stream:
            content = stream.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise FormatError(f"a lexicon may take at most {_MOST_BYTES >> 20} MiB", str(path))
        first, *lines = content.splitlines()
        header = json.loads(first)
        if header["format"] != _KIND:
            raise ValueError(header["format"])
        if header["version"] > VERSION:
            raise FormatError(
                f"lexicon version {header['version']} is newer than this framekit reads "
                f"({VERSION}); upgrade framekit",
                str(path),
            )
        relations, types, forms, renames, *frames = lines
        named = dict(zip(header["frames"], frames, strict=True))
        return Stored(header["name"], relations, types, forms, renames, named)
    except (gzip.BadGzipFile, zlib.error, EOFError, *DAMAGE) as error:
        raise FormatError(
            "neither a FrameNet release nor a saved lexicon, or a damaged one", str(path)
        ) from error
