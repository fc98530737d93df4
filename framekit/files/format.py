"""What a file format provides, and finding one."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from .. import plugins
from ..errors import FormatError
from ..model import Item
from .streams import Input, Output, ReadOptions

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Format:
    """A reader, a writer or both, registered under the `framekit.formats` entry points.

    `recognise` sees the start of a file as text; that of a `generic` format is asked last.
    `suffixes` choose the format of an output, and of an input that no format recognises. A format
    whose corpus is a folder or zip file with a layout of its own gives `recognise_folder` and
    `read_folder`. `write_folder` fills `Output.path`, for a destination with no suffix.
    """

    summary: str
    suffixes: tuple[str, ...] = ()
    recognise: Callable[[str], bool] | None = None
    read: Callable[[Input], Iterator[Item]] | None = None
    write: Callable[[Iterable[Item], Output], None] | None = None
    recognise_folder: Callable[[Path], bool] | None = None
    read_folder: Callable[[Path, ReadOptions], Iterator[Item]] | None = None
    write_folder: Callable[[Iterable[Item], Output], None] | None = None
    generic: bool = False


def format_named(name: str) -> Format:
    """Load one format."""
    try:
        found = plugins.load("format", name.lower())
    except (ImportError, AttributeError) as error:
        raise FormatError(f"the {name} format cannot be loaded: {error}") from error
    if not isinstance(found, Format):
        raise FormatError(f"the {name} plug-in is not a framekit.Format")
    return found


@cache
def all_formats() -> dict[str, Format]:
    """Load every format, the generic ones last."""
    found = {}
    for name in sorted(plugins.registered("format")):
        try:
            found[name] = format_named(name)
        except Exception as error:  # one broken plug-in must not disable the others
            _log.debug("the %s format is not available: %s", name, error)
    return dict(sorted(found.items(), key=lambda entry: entry[1].generic))


def suffix_of(name: str) -> str:
    """Return a file's ending in lower case, looking past `.gz`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix
