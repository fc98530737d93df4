"""What CSV and Parquet share: a document from a row, and a row for each role."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile

from pydantic import JsonValue
from pydantic_core import from_json, to_json, to_jsonable_python

from framekit.files import Input, Output, count_losses, describe
from framekit.files.tables import find_column
from framekit.model import (
    Argument,
    Document,
    EntailmentPair,
    FrameInstance,
    Item,
    SourcePair,
    Span,
    documents_of,
)
from framekit.segmentation import sentences_of

from .rte import LABELS

Row = dict[str, JsonValue]

COLUMNS: dict[str, type] = {
    "id": str,
    "document": int,
    "instance": int,
    "frame": str,
    "frame_score": float,
    "trigger": str,
    "trigger_start": int,
    "trigger_end": int,
    "role": str,
    "filler": str,
    "start": int,
    "end": int,
    "score": float,
    "null_instantiation": str,
    "text": str,
    "text_start": int,
}
# The columns that hold text tell what a row is, and which other columns are its fields.
_TEXT_FIELDS: dict[tuple[str, ...], tuple[type[Item], tuple[str, ...]]] = {
    ("text", "hypothesis"): (EntailmentPair, ("label", "task")),
    ("text",): (Document, ("title", "topic")),
    ("report", "source"): (SourcePair, ("valid_source",)),
}
_KEPT = {"frames", "roles", "scores", "null-instantiated roles", "titles", "topics", "meta values"}
_KEPT |= {"clusters", "lexical units", "pair labels", "pair tasks", "role layers"}
_KEPT |= {"links between paired documents"}


def text_columns(names: Sequence[str], column: str | None) -> dict[str, str]:
    """Find the column of a document's text, or the two of a pair, under the fields' names."""
    choices = [{"text": column}] if column else [{f: f for f in one} for one in _TEXT_FIELDS]
    for choice in choices:
        found = {field: find_column(names, name) for field, name in choice.items()}
        if None not in found.values():
            return {field: name for field, name in found.items() if name is not None}
    return {}


class RowReader:
    """Makes items of a table's rows. Columns that mean nothing to framekit go to `meta`."""

    def __init__(self, names: Sequence[str], source: Input) -> None:
        self._source = source
        options = source.options
        known = ", ".join(names)[:200]
        self._texts = text_columns(names, options.column)
        if not self._texts:
            column = options.column or "text"
            raise source.error(f"no column {column!r}; give --column one of: {known}")
        if options.id_column and not find_column(names, options.id_column):
            raise source.error(f"no column {options.id_column!r}; give --id-column one of: {known}")
        self._model, optional = _TEXT_FIELDS[tuple(self._texts)]
        wanted = {"id": options.id_column or "id"} | {field: field for field in optional}
        self._fields = {
            field: name for field in wanted if (name := find_column(names, wanted[field]))
        }
        self._used = {*self._texts.values(), *self._fields.values()}

    def items(self, rows: Iterable[Mapping[str, object]]) -> Iterator[Item]:
        """Yield an item for each row that is sound."""
        for row in rows:
            try:
                item = self._item(row)
            except ValueError as error:
                self._source.reject(self._source.error(describe(error)))
            else:
                yield item

    def _item(self, row: Mapping[str, object]) -> Item:
        fields = {field: row[name] for field, name in self._fields.items() if row[name] != ""}
        if isinstance(label := fields.get("label"), str):
            fields["label"] = LABELS.get(label.strip().upper(), label)
        if isinstance(key := fields.get("id"), str):
            fields["id"] = key.strip()
        for field, name in self._texts.items():
            text = "" if row[name] is None else row[name]
            fields[field] = text if self._model is Document else {"text": text}
        rest = {name: value for name, value in row.items() if name not in self._used}
        fields["meta"] = to_jsonable_python(rest, bytes_mode="base64")
        return self._model.model_validate(fields)


@dataclass(frozen=True)
class Table:
    """The columns with the type of each, and rows that have a value of that type or `None`."""

    columns: dict[str, type]
    rows: Iterator[list[object]]


@contextmanager
def role_table(items: Iterable[Item], output: Output) -> Iterator[Table]:
    """Give a row for each role, by way of a temporary file: any document may add a column."""
    kinds: dict[str, set[type]] = {name: {kind} for name, kind in COLUMNS.items()}
    with TemporaryFile() as spool:
        for row in _rows(items, output):
            for name in row.keys() - COLUMNS.keys() if row.keys() <= kinds.keys() else row:
                kinds.setdefault(name, set()).add(_kind(row[name]))
            spool.write(to_json(row) + b"\n")
        spool.seek(0)
        columns = {name: _common(found) for name, found in kinds.items()}
        rows = (
            [_as(kind, row.get(name)) for name, kind in columns.items()]
            for row in map(from_json, spool)
        )
        yield Table(columns, rows)


def _kind(value: JsonValue) -> type:
    return str if isinstance(value, int) and abs(value) >= 2**63 else type(value)


def _common(kinds: set[type]) -> type:
    kinds = kinds - {type(None)}
    if kinds == {int, float}:
        return float
    return kinds.pop() if len(kinds) == 1 and kinds <= {bool, int, float} else str


def _as(kind: type, value: JsonValue) -> object:
    if value is None or type(value) is kind:
        return value
    return to_json(value).decode() if kind is str else kind(value)


def _rows(items: Iterable[Item], output: Output) -> Iterator[Row]:
    number = 0
    for item in items:
        count_losses(item, output, _KEPT)
        for side, document in zip(_sides(item), documents_of(item), strict=True):
            number += 1
            shared: Row = {"id": item.id, "document": number, **side}
            shared |= _present(title=document.title, topic=document.topic)
            for key, value in [*item.meta.items(), *(document.meta.items() if side else ())]:
                taken = (
                    key in COLUMNS or key in shared or key in ("cluster", "lexical_unit", "layer")
                )
                shared[f"meta_{key}" if taken else key] = value
            for row in _document_rows(document, output):
                yield shared | row


def _present(**values: JsonValue) -> Row:
    return {name: value for name, value in values.items() if value is not None}


def _sides(item: Item) -> list[Row]:
    if isinstance(item, EntailmentPair):
        about = _present(label=item.label, task=item.task)
        return [{"side": side, **about} for side in ("text", "hypothesis")]
    if isinstance(item, SourcePair):
        about = _present(valid_source=item.valid_source)
        return [{"side": side, **about} for side in ("report", "source")]
    return [{}]


def _document_rows(document: Document, output: Output) -> Iterator[Row]:
    if not document.frames:
        yield {"text": document.text, "text_start": 0}
        return
    # The whole text on each row would make a book's table grow with the square of its length.
    sentences = sentences_of(document) or (Span(start=0, end=len(document.text)),)
    starts = [sentence.start for sentence in sentences]
    shown = set()
    for number, instance in enumerate(document.frames, 1):
        for argument in instance.arguments or (None,):
            spans = instance.trigger.spans or (argument.spans if argument else ())
            place = max(0, bisect_right(starts, spans[0].start) - 1) if spans else 0
            shown.add(place)
            yield {
                "instance": number,
                **_frame_cells(instance),
                **(_role_cells(argument) if argument else {}),
                "text": document.text_of([sentences[place]]),
                "text_start": sentences[place].start,
            }
        output.lost("offsets of gaps", sum(len(part.spans[1:]) for part in instance.parts))
    output.lost("sentences with no trigger", len(sentences) - len(shown))


def _extent(spans: Sequence[Span], prefix: str = "") -> Row:
    return {
        f"{prefix}start": min((span.start for span in spans), default=None),
        f"{prefix}end": max((span.end for span in spans), default=None),
    }


def _frame_cells(instance: FrameInstance) -> Row:
    return {
        "frame": instance.frame,
        "frame_score": instance.score,
        "trigger": instance.trigger.text or None,
        **_extent(instance.trigger.spans, "trigger_"),
        **_present(lexical_unit=instance.lexical_unit, cluster=instance.cluster),
    }


def _role_cells(argument: Argument) -> Row:
    return {
        "role": argument.role,
        "filler": argument.text or None,
        **_extent(argument.spans),
        "score": argument.score,
        "null_instantiation": argument.null,
        **_present(layer=argument.layer),
    }
