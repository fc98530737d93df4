"""The unit of work, which is the same in this process, in another one and on a cluster."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from io import BytesIO
from typing import Annotated

from pydantic import Field, TypeAdapter

from ..backends import Backend, BackendLike, as_backend
from ..errors import BackendError, FramekitError
from ..files import write
from ..inputs import sides_of
from ..model import Document, Item, documents_of
from ..parsing import DEFAULT, Given, parse_many

_CHARACTERS_PER_ITEM = 600
"""A batch of long documents is cut short, so that batches take about the same time."""


@cache
def _adapter() -> TypeAdapter[list[Item]]:
    return TypeAdapter(list[Annotated[Item, Field(union_mode="left_to_right")]])


def decode(data: bytes) -> list[Item]:
    """Read the items of a batch or a result."""
    return _adapter().validate_json(data)


def _lines(items: Iterable[Item]) -> bytes:
    write(items, stream := BytesIO(), "jsonl")
    return stream.getvalue()


@dataclass(frozen=True)
class Batch:
    """Consecutive items as JSON, with a name for each to report it by."""

    number: int
    data: bytes
    names: tuple[str, ...]

    @property
    def digest(self) -> bytes:
        """What tells this batch's input from any other."""
        return sha256(self.data).digest()


@dataclass(frozen=True)
class Result:
    """A parsed batch, with a message for each item that had to be left out."""

    number: int
    digest: bytes
    data: bytes
    size: int
    failures: tuple[str, ...]


def cut(named: Iterable[tuple[str, Item]], size: int) -> Iterator[Batch]:
    """Group items into batches that depend on nothing but the input."""
    entries = iter(named)
    number = 0
    while True:
        names, items, characters = [], [], 0
        for name, item in entries:
            names.append(name)
            items.append(item)
            characters += sum(len(document.text) for document in documents_of(item))
            if len(items) >= size or characters >= size * _CHARACTERS_PER_ITEM:
                break
        if not items:
            return
        yield Batch(number, _adapter().dump_json(items), tuple(names))
        number += 1


@dataclass(frozen=True)
class Task:
    """What to do to each batch. It travels to the workers, and each loads the backend once.

    With `native`, results are finished lines of JSONL, which leaves the driver only copying to do.
    """

    backend: BackendLike | None
    options: Mapping[str, object]
    given: Given | None
    native: bool = False

    def load(self) -> "Worker":
        """Load the backend."""
        like = DEFAULT if self.backend is None else self.backend
        return Worker(as_backend(like, **self.options), self.given, self.native)


@dataclass(frozen=True)
class Worker:
    """A loaded backend."""

    backend: Backend
    given: Given | None
    native: bool

    def __call__(self, batch: Batch) -> Result:
        items = decode(batch.data)
        failures: list[tuple[str, str]] = []
        try:
            parsed = self._parse(items)
        except Exception:  # a backend may raise anything; going one by one finds the culprit
            parsed = []
            for name, item in zip(batch.names, items, strict=True):
                try:
                    parsed += self._parse([item])
                except Exception as error:
                    kind = "" if isinstance(error, FramekitError) else f"{type(error).__name__}: "
                    failures.append((name, f"{kind}{error}"))
            if (
                batch.number == 0
                and not parsed
                and len({why for _, why in failures}) == 1 < len(items)
            ):
                raise BackendError(failures[0][1]) from None  # no record's fault in particular
        data = _lines(parsed) if self.native else _adapter().dump_json(parsed)
        messages = tuple(f"{name}: {why}" for name, why in failures)
        return Result(batch.number, batch.digest, data, len(parsed), messages)

    def _parse(self, items: Sequence[Item]) -> list[Item]:
        documents = [document for item in items for document in documents_of(item)]
        parsed = iter(list(parse_many(documents, self.backend, given=self.given)))
        return [
            next(parsed)
            if isinstance(item, Document)
            else item.replace(**{side: next(parsed) for side in sides_of(item)})
            for item in items
        ]
