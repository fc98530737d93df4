"""Writing documents and pairs in any format."""

import io
from collections.abc import Iterable
from os import PathLike, fspath, sep
from pathlib import Path

from ..errors import FormatError
from ..model import Item
from .atomic import Destination, atomic, atomic_folder
from .format import all_formats, format_named, suffix_of
from .losses import report_losses
from .streams import Output


def write(
    items: Iterable[Item] | Item, path: Destination, format: str | None = None
) -> dict[str, int]:
    """Write a file whole or not at all, and return counts of what its format cannot hold.

    With no `format`, the file's ending chooses one, and failing that it is native JSONL.
    """
    items = [items] if isinstance(items, Item) else items
    file = Path(path) if isinstance(path, str | PathLike) and path != "-" else None
    name = fspath(path) if isinstance(path, str | PathLike) else "<stream>"
    format = output_format(path, format)
    chosen = format_named(format)
    if file and chosen.write_folder and (file.is_dir() or not file.suffix or name.endswith(sep)):
        with atomic_folder(file) as folder:
            output = Output(name, io.BytesIO(), folder)
            chosen.write_folder(items, output)
    elif chosen.write:
        with atomic(path) as stream:
            output = Output(name, stream, file)
            chosen.write(items, output)
    else:
        raise FormatError(f"the {format} format can only be written to a folder", name)
    report_losses(output.losses, f"{name}: the {format} format leaves out")
    return dict(output.losses)


def output_format(path: Destination, format: str | None = None) -> str:
    """Name the format that `write` would use, or raise the error that it would."""
    name = fspath(path) if isinstance(path, str | PathLike) else "<stream>"
    format = format or _by_suffix(name)
    chosen = format_named(format)
    if not (chosen.write or chosen.write_folder):
        raise FormatError(f"the {format} format can only be read", name)
    return format


def _by_suffix(name: str) -> str:
    suffix = suffix_of(name)
    if suffix in ("", ".jsonl"):
        return "jsonl"
    names = [key for key, one in all_formats().items() if suffix in one.suffixes]
    if len(names) > 1:
        cause = f"several formats end in {suffix}; choose from {', '.join(names)} with --to"
        raise FormatError(cause, name)
    return names[0] if names else "jsonl"
