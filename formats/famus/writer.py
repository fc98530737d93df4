"""From pairs to FAMuS records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pydantic_core import to_json

from framekit.errors import FormatError
from framekit.files import Output, count_losses
from framekit.model import Document, EntailmentPair, FrameInstance, Item, SourcePair, Span
from framekit.model.famus import FamusRecord, FamusSide, FamusSpan

from .._tokens import covering, edges_of, marked_spans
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

_KEPT = {"frames", "roles", "meta values", "pair labels", "links between paired documents"}
_KEPT |= {"candidate spans", "token boundaries", "marks of unlabelled roles"}
_KEPT |= {"FAMuS marks of origin"}


def write(items: Iterable[Item], output: Output) -> None:
    """Write every field that a pair has. Of entailment pairs, only the entailed are written."""
    _write(items, output, validation=False)


def write_source_validation(items: Iterable[Item], output: Output) -> None:
    """Write pairs with `valid_source` and without roles."""
    _write(items, output, validation=True)


def _write(items: Iterable[Item], output: Output, validation: bool) -> None:
    for number, pair in enumerate(_source_pairs(items, output, validation), 1):
        if not pair.report.frames or pair.report.frames[0].frame is None:
            raise FormatError(f"the report of pair {pair.id or number} has no frame", output.name)
        count_losses(pair, output, _KEPT)
        rest = pair.famus or FamusRecord()
        frame = pair.report.frames[0].frame
        valid = pair.valid_source
        # The extraction task has only valid sources, and does not say so.
        if validation and valid is None and rest.source and rest.source.roles is not None:
            valid = True
        record = {
            "instance_id": pair.id if pair.id or pair.famus else str(number),
            "frame": frame,
            "report_dict": _Side(pair.report, rest.report, output).fields(frame, not validation),
            "source_dict": _Side(pair.source, rest.source, output).fields(frame, not validation),
            "valid_source": valid,
            **{key: getattr(rest, field) for key, field in RECORD_FIELDS.items()},
        }
        output.stream.write(to_json(_with_meta(record, pair)) + b"\n")


def _source_pairs(items: Iterable[Item], output: Output, validation: bool) -> Iterator[SourcePair]:
    for kind, run in groupby(items, type):
        if issubclass(kind, Document):
            cause = "FAMuS holds pairs, not single documents; pair them with --pairs RTE_FILE"
            raise FormatError(cause, output.name)
        if issubclass(kind, EntailmentPair):
            from framekit.fate import source_pairs

            pairs = [item for item in run if isinstance(item, EntailmentPair)]
            yield from source_pairs(pairs, validation=validation, left_out=output.losses)
        else:
            yield from (item for item in run if isinstance(item, SourcePair))


def _with_meta(fields: dict[str, object], holder: Document | SourcePair) -> dict[str, object]:
    present = {key: value for key, value in fields.items() if value is not None}
    return present | {key: value for key, value in holder.meta.items() if key not in present}


class _Side:
    """One document on its way to a `report_dict` or `source_dict`."""

    def __init__(self, document: Document, rest: FamusSide | None, output: Output) -> None:
        self._document = document
        self._rest = rest or FamusSide(tokenised=True, tokens=_tokens(document))
        self._output = output
        self._spanner = Spanner(document.text, self._rest.tokens)
        self._irregular = {(key, span[1], span[2] + 1): span for key, span in self._rest.irregular}

    def fields(self, frame: str, with_roles: bool) -> dict[str, object]:
        document, rest = self._document, self._rest
        instance = document.frames[0] if document.frames else FrameInstance(unlabelled=True)
        self._output.lost("frames other than the pair's event", len(document.frames[1:]))
        self._output.lost("roles", 0 if with_roles else len(instance.arguments))
        fields: dict[str, object] = {TEXT: document.text, TOKENS: None}
        if pieces := self._joined(instance.trigger.spans):
            self._output.lost("gaps in triggers (the words between are included)", len(pieces) - 1)
            fields[TRIGGER] = self._span(Span(start=pieces[0].start, end=pieces[-1].end), TRIGGER)
        if document.candidates or rest.has_candidates:
            fields[CANDIDATES] = [self._span(span, CANDIDATES) for span in document.candidates]
        if not rest.has_candidates or len(rest.candidate_origins or ()) == len(document.candidates):
            fields[ORIGINS] = rest.candidate_origins
        if with_roles and (instance.arguments or not instance.unlabelled):
            fields[ROLES] = self._roles(frame, instance)
        # Token numbers of new roles mean nothing without the tokens.
        if rest.tokenised or (ROLES in fields and rest.roles is None):
            fields[TOKENS] = document.text.split() if rest.tokens is None else rest.tokens
        return _with_meta(fields, document)

    def _roles(self, frame: str, instance: FrameInstance) -> dict[str, object]:
        filled: dict[str, list[Span]] = {}
        for argument in instance.arguments:
            if pieces := self._joined(argument.spans):
                filled.setdefault(argument.role, []).extend(pieces)
            self._output.lost("gaps in roles (each piece is a filler)", len(pieces[1:]))
            self._output.lost("roles with no span", not pieces and not argument.null)
        names = self._rest.roles
        if names is None or not filled.keys() <= set(names):
            from framekit.fate import famus_roles

            names = (*(names or ()), *famus_roles(frame), *filled)
        roles: dict[str, object] = {
            role: [self._span(span, role) for span in filled.get(role, ())] for role in names
        }
        if self._rest.role_candidates is not None:
            fillers = {span for spans in filled.values() for span in spans}
            roles[ROLE_CANDIDATES] = self._indices(fillers, self._rest.role_candidates)
        return roles

    def _indices(self, fillers: set[Span], recorded: Sequence[int]) -> Sequence[int]:
        """Return the fillers' places among the candidates, as they were read if still true."""
        candidates = self._document.candidates
        places = {span: index for index, span in enumerate(candidates) if span in fillers}
        named = {candidates[index] for index in recorded if 0 <= index < len(candidates)}
        return recorded if named == places.keys() else sorted(places.values())

    def _span(self, span: Span, key: str) -> FamusSpan:
        return self._irregular.get((key, span.start, span.end)) or self._spanner(span, key)

    def _joined(self, spans: Sequence[Span]) -> list[Span]:
        """Join pieces with no word between them, such as a comma that a tree leaves unattached."""
        pieces: list[Span] = []
        for span in sorted(spans, key=lambda span: span.start):
            if pieces and not any(
                map(str.isalnum, self._document.text[pieces[-1].end : span.start])
            ):
                pieces[-1] = Span(start=pieces[-1].start, end=max(span.end, pieces[-1].end))
            else:
                pieces.append(span)
        return pieces


def _tokens(document: Document) -> tuple[str, ...]:
    text = document.text
    given = [(token.start, token.end) for one in document.sentences for token in one.tokens]
    offsets = covering(text, 0, len(text), given, edges_of(marked_spans(*document.frames)))
    return tuple(text[start:end] for start, end in offsets if start < end)
