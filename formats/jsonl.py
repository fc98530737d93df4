"""The native format: JSON Lines, a document or a pair on each."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from framekit.files import Format, Input, Output
from framekit.model import Document, EntailmentPair, Item, SourcePair
from framekit.model.schema import VERSION, VERSION_KEY

_SIDES: dict[type[Item], tuple[str, ...]] = {
    EntailmentPair: ("text", "hypothesis"),
    SourcePair: ("report", "source"),
    Document: (),
}
# Everyday words, under which other people's files keep a number or a name.
_STRUCTURES = ("sentences", "pages", "event", "candidates", "meta")

_log = logging.getLogger(__name__)


class _Builder:
    """Turns the objects of one file into items."""

    def __init__(self, source: Input) -> None:
        self._source = source
        self._warned: set[str] = set()

    def __call__(self, record: dict[str, Any]) -> Item:
        version = record.pop(VERSION_KEY, VERSION)
        if not isinstance(version, int):
            raise ValueError(f'"{VERSION_KEY}" must be a whole number')
        if version > VERSION:
            raise ValueError(f"format version {version} is newer than {VERSION}; upgrade framekit")
        options = self._source.options
        _rename(record, options.column, "text")
        _rename(record, options.id_column, "id")
        model = next(kind for kind, sides in _SIDES.items() if all(s in record for s in sides))
        if model is SourcePair and "text" in record:
            model = Document
        for side in _SIDES[model]:
            if isinstance(record[side], str):
                record[side] = {"text": record[side]}
            elif isinstance(record[side], dict):
                _gather_meta(record[side], Document)
        _gather_meta(record, model)
        try:
            return model.model_validate(record)
        except ValidationError as error:
            faults = error.errors(include_url=False, include_input=False)
            if any(fault["type"] != "extra_forbidden" for fault in faults):
                raise
            for fault in faults:
                self._lift(record, fault["loc"])
        return model.model_validate(record)

    def _lift(self, record: dict[str, Any], place: tuple[int | str, ...]) -> None:
        """Move an unknown key from deep in a record to its `meta`, under its path."""
        holder: Any = record
        for step in place[:-1]:
            holder = holder[step]
        path = ".".join(map(str, place))
        record.setdefault("meta", {})[path] = holder.pop(place[-1])
        # Unlike a key at the top, this one may well be a misspelling.
        if place[-1] not in self._warned:
            self._warned.add(str(place[-1]))
            _log.warning("%s", self._source.error(f'the unknown key "{path}" is kept in "meta"'))


def _rename(record: dict[str, Any], old: str | None, new: str) -> None:
    if old is None or old == new:
        return
    if old not in record:
        raise ValueError(f'"{old}" is missing')
    if new in record:
        record[f"original_{new}"] = record[new]
    record[new] = record.pop(old)


def _gather_meta(record: dict[str, Any], model: type[Item]) -> None:
    fields = model.__pydantic_fields__
    # Tables that were saved as JSON have null for an empty list.
    for key in ("frames", *_STRUCTURES):
        if key in fields and record.get(key, ()) is None:
            del record[key]
    unknown = {
        key: record.pop(key)
        for key, value in list(record.items())
        if key not in fields or (key in _STRUCTURES and not isinstance(value, list | dict))
    }
    if unknown and isinstance(meta := record.setdefault("meta", {}), dict):
        meta |= {f"original_{key}" if key in meta else key: unknown[key] for key in unknown}


def read(source: Input) -> Iterator[Item]:
    """Yield a document or a pair for each line."""
    return source.json_records(_Builder(source))


def write(items: Iterable[Item], output: Output) -> None:
    """Write a line for each item."""
    ending = f',"{VERSION_KEY}":{VERSION}}}\n'
    for item in items:
        output.stream.write((item.model_dump_json()[:-1] + ending).encode())


FORMAT = Format(
    "framekit's own JSON Lines",
    suffixes=(".jsonl", ".ndjson", ".json"),
    recognise=lambda head: re.match(r'\s*+\[?\s*+\{\s*"', head) is not None,
    read=read,
    write=write,
    generic=True,
)
