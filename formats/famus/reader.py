"""From FAMuS records to pairs."""

from collections.abc import Iterator
from typing import Any

from framekit.files import Input
from framekit.model import Argument, Document, FrameInstance, SourcePair, Span, Trigger
from framekit.model.famus import FamusRecord, FamusSide

from .spans import (
    CANDIDATES,
    ORIGINS,
    RECORD_FIELDS,
    ROLE_CANDIDATES,
    ROLES,
    TEXT,
    TOKENS,
    TRIGGER,
    Spanner,
)

_SPAN_TYPES = [str, int, int, int, int, str]
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}


def read(source: Input) -> Iterator[SourcePair]:
    """Yield a pair for each record of either task."""
    return source.json_records(_pair)


def _take(record: dict[str, Any], key: str, kind: type = object, required: bool = False) -> Any:
    """Remove a value. A null stays, to be kept with the unknown keys and written back."""
    if record.get(key) is None:
        if required:
            raise ValueError(f'"{key}" is missing')
        return None
    if not isinstance(record[key], kind):
        raise ValueError(f'"{key}" must be {_KINDS[kind]}')
    return record.pop(key)


def _pair(record: dict[str, Any]) -> SourcePair:
    name = _take(record, "instance_id")
    frame = _take(record, "frame", str, required=True)
    documents, sides = {}, {}
    for side in ("report", "source"):
        fields = _take(record, f"{side}_dict", dict, required=True)
        document_id = None if name is None else f"{name}-{side}"
        documents[side], sides[side] = _side(fields, document_id, frame, side == "report")
    marks = {field: _take(record, key) for key, field in RECORD_FIELDS.items()}
    return SourcePair(
        id=name,
        report=documents["report"],
        source=documents["source"],
        valid_source=_take(record, "valid_source"),
        famus=FamusRecord(report=sides["report"], source=sides["source"], **marks),
        meta=record,
    )


def _side(
    fields: dict[str, Any], name: str | None, frame: str, is_report: bool
) -> tuple[Document, FamusSide]:
    text = _take(fields, TEXT, str, required=True)
    tokens = _take(fields, TOKENS, list)
    roles = _take(fields, ROLES, dict)
    candidates = _take(fields, CANDIDATES, list)
    trigger = _take(fields, TRIGGER, list) if fields.get(TRIGGER) else None
    own_tokens = (
        None if tokens is None or tokens == text.split() else FamusSide(tokens=tokens).tokens
    )
    spanner = Spanner(text, own_tokens)
    irregular = []

    def span(value: Any, key: str) -> Span:
        if not isinstance(value, list) or [*map(type, value)] not in (_SPAN_TYPES, _SPAN_TYPES[:5]):
            shape = "[text, first char, last char, first token, last token, label]"
            raise ValueError(f'a span under "{key}" is not {shape}')
        found = Span(start=value[1], end=value[2] + 1)
        if spanner(found, key) != tuple(value):
            irregular.append((key, tuple(value)))
        return found

    role_candidates = _take(roles or {}, ROLE_CANDIDATES, list)
    names = None if roles is None else tuple(roles)
    instance = FrameInstance(
        frame=frame,
        trigger=Trigger(spans=(span(trigger, TRIGGER),), text=trigger[0]) if trigger else Trigger(),
        arguments=tuple(
            Argument(role=role, spans=(span(value, role),), text=value[0])
            for role in names or ()
            for value in _take(roles, role, list) or ()
        ),
        unlabelled=roles is None,
    )
    candidate_spans = tuple(span(value, CANDIDATES) for value in candidates or ())
    rest = FamusSide(
        tokenised=tokens is not None,
        tokens=own_tokens,
        roles=names,
        has_candidates=candidates is not None,
        candidate_origins=_take(fields, ORIGINS, list),
        role_candidates=role_candidates,
        irregular=tuple(irregular),
    )
    frames = (instance,) if is_report or trigger or roles is not None else ()
    return Document(
        id=name, text=text, frames=frames, candidates=candidate_spans, meta=fields
    ), rest
