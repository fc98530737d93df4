"""What a file format provides."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..model import Item
from .streams import Input, Output, ReadOptions


@dataclass(frozen=True)
class Format:
    """A reader, a writer or both, registered under the `framekit.formats` entry points.

    `recognise` sees the start of a file as text. `suffixes` choose the format of an output, and
    of an input that no format recognises. A format whose corpus is a folder with a layout of
    its own gives `recognise_folder` and `read_folder`.
    """

    summary: str
    suffixes: tuple[str, ...] = ()
    recognise: Callable[[str], bool] | None = None
    read: Callable[[Input], Iterator[Item]] | None = None
    write: Callable[[Iterable[Item], Output], None] | None = None
    recognise_folder: Callable[[Path], bool] | None = None
    read_folder: Callable[[Path, ReadOptions], Iterator[Item]] | None = None
