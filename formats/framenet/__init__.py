"""FrameNet's XML: full text and exemplars, from a file, a release's folder or NLTK's zip."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from framekit.files import Format, Input, Output, ReadOptions
from framekit.files.xml import root_name
from framekit.lexicon.release import Release
from framekit.model import Document, Item


def _recognise(head: str) -> bool:
    return root_name(head) in ("fullTextAnnotation", "lexUnit")


def _read(source: Input) -> Iterator[Document]:
    from .reader import read_file

    return read_file(source)


def _read_folder(path: Path, options: ReadOptions) -> Iterator[Document]:
    from .reader import read_release

    return read_release(path, options)


def _write(items: Iterable[Item], output: Output) -> None:
    from .writer import write_file

    write_file(items, output)


def _write_folder(items: Iterable[Item], output: Output) -> None:
    from .writer import write_folder

    write_folder(items, output)


FORMAT = Format(
    summary="FrameNet full text and exemplars",
    suffixes=(".xml",),
    recognise=_recognise,
    read=_read,
    write=_write,
    write_folder=_write_folder,
    recognise_folder=Release.is_at,
    read_folder=_read_folder,
)
