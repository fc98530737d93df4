"""Reading any file, folder or stream, with the format recognised from the content."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from ..errors import FormatError
from ..model import Item, documents_of
from .format import Format, all_formats, format_named, suffix_of
from .offsets import offset_faults
from .streams import Input, Origin, ReadOptions, open_input

_log = logging.getLogger(__name__)


def read(
    path: Origin,
    format: str | None = None,
    *,
    column: str | None = None,
    id_column: str | None = None,
    split: str | None = None,
    check_offsets: bool = True,
    on_error: Callable[[FormatError], object] | None = None,
) -> Iterator[Item]:
    """Stream the documents or pairs of a file, a folder or a stream.

    `column` and `id_column` name a table's text and id. `split` picks a part of a corpus that
    has named parts. `on_error` is given each bad record's error, and reading goes on with the next
    record, or where the format does not allow that, with the folder's next file.
    """
    options = ReadOptions(column, id_column, split, on_error)
    chosen = format_named(format) if format else None
    if chosen and not (chosen.read or chosen.read_folder):
        raise FormatError(f"the {format} format can only be written")
    if isinstance(path, str | PathLike) and path != "-":
        Path(path).stat()  # a missing file is an error at the call, not at the first item
        if Path(path).is_dir() or Path(path).suffix.lower() == ".zip":
            return _read_folder(Path(path), chosen, options, check_offsets)
    return _read_file(path, chosen, options, check_offsets)


def read_all(
    paths: Origin | Sequence[Origin],
    format: str | None = None,
    *,
    column: str | None = None,
    id_column: str | None = None,
    split: str | None = None,
) -> Iterator[Item]:
    """Stream several files or folders, one after another."""
    for path in paths if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]:
        yield from read(path, format, column=column, id_column=id_column, split=split)


def format_of(path: str | PathLike[str]) -> str:
    """Name the format that `read` would take a file for."""
    with open_input(path) as source:
        return _recognise(source) or _by_default(source)


def _read_file(
    origin: Origin, chosen: Format | None, options: ReadOptions, check_offsets: bool
) -> Iterator[Item]:
    with open_input(origin, options) as source:
        found = chosen or format_named(_recognise(source) or _by_default(source))
        yield from _items(source, found, check_offsets)


def _items(source: Input, found: Format, check_offsets: bool) -> Iterator[Item]:
    if found.read is None:
        raise source.error(f"cannot be read as one file: {found.summary}")
    if source.options.split and not found.read_folder:
        _log.warning("%s: has no splits, so all of it is read", source.name)
    for item in found.read(source):
        faults = (fault for side in documents_of(item) for fault in offset_faults(side))
        if check_offsets and (fault := next(faults, None)):
            source.reject(source.error(f"in {item.id!r}, {fault}" if item.id else fault))
        else:
            yield item


def _read_folder(
    folder: Path, chosen: Format | None, options: ReadOptions, check_offsets: bool
) -> Iterator[Item]:
    for found in [chosen] if chosen else all_formats().values():
        if found.read_folder and found.recognise_folder and found.recognise_folder(folder):
            yield from found.read_folder(folder, options)
            return
    if not folder.is_dir():
        cause = "not a zipped corpus of a known layout, or cut short; unpack it first"
        raise FormatError(cause, str(folder))
    paths = list(_files_under(folder))
    skipped = []
    for path in paths:
        try:
            with open_input(path, options) as source:
                source.root = folder
                if reader := _reader_in_folder(source, chosen):
                    yield from _items(source, reader, check_offsets)
                else:
                    skipped.append(path)
        except FormatError as error:
            options.reject(error)
    if len(skipped) == len(paths):
        kind = "the chosen" if chosen else "a known"
        raise FormatError(f"the folder has no file in {kind} format", str(folder))
    report_skipped(folder, skipped)


def report_skipped(folder: Path, paths: Sequence[Path]) -> None:
    """Warn of the files in a folder that were not read, if there are any."""
    if paths:
        names = [str(path.relative_to(folder)) for path in paths[:5]] + ["..."] * (len(paths) > 5)
        message = "%s: skipped %d file(s) of another format: %s"
        _log.warning(message, folder, len(paths), ", ".join(names))


def file_named(folder: Path, name: str) -> Path | None:
    """Find a file in a folder by its name, or failing that in any letter case."""
    if (folder / name).is_file():
        return folder / name
    pattern = "".join(f"[{one.lower()}{one.upper()}]" for one in name)
    return min(filter(Path.is_file, folder.glob(pattern)), default=None)


def natural_order(name: str) -> list[str | int]:
    """Give a sorting key that puts `2.txt` before `10.txt`."""
    pieces = re.split(r"(\d{1,18})", name)
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def _files_under(folder: Path) -> Iterator[Path]:
    """Walk in natural order, past hidden entries and framekit's own indexes and models."""
    waiting = _last_first(folder)
    while waiting:
        path = waiting.pop()
        if path.is_file():
            yield path
        elif not path.is_dir():
            _log.warning("%s: skipped, as it is a broken link or no ordinary file", path)
        elif not _is_loop(path) and not any(path.glob("framekit*.json")):
            waiting += _last_first(path)


def _last_first(folder: Path) -> list[Path]:
    shown = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(shown, key=lambda path: natural_order(path.name), reverse=True)


def _is_loop(folder: Path) -> bool:
    return folder.is_symlink() and any(map(folder.samefile, folder.absolute().parents))


def _reader_in_folder(source: Input, chosen: Format | None) -> Format | None:
    name = _recognise(source)
    found = format_named(name) if name else None
    if chosen is None or found is None:
        return found
    same_family = (
        chosen.generic
        and found.generic
        and (not chosen.suffixes or suffix_of(source.name) in chosen.suffixes)
    )
    return chosen if found.read == chosen.read or same_family else None


def _recognise(source: Input) -> str | None:
    head = source.head_text
    for name, candidate in all_formats().items():
        if candidate.read and candidate.recognise and candidate.recognise(head):
            return name
    suffix = suffix_of(source.name)
    names = [name for name, one in all_formats().items() if one.read and suffix in one.suffixes]
    return names[0] if len(names) == 1 and suffix != ".xml" else None


def _by_default(source: Input) -> str:
    if suffix_of(source.name) == ".xml" and not source.head:
        raise source.error("the file is empty")
    if suffix_of(source.name) == ".xml" or source.head_text.lstrip().startswith("<?xml"):
        raise source.error("not in a known XML format, or cut short; name the format with --from")
    if b"\0" in source.head:
        raise source.error("neither UTF-8 text nor in a known format")
    if not source.head:
        return "jsonl"
    return "csv" if source.options.column else "text"
