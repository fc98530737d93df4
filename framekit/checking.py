"""Finding faults in annotation, each with a code."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from .errors import UnknownNameError
from .fate import is_unknown
from .inputs import Corpus, items_of, name_of, sides_of
from .lexicon import Lexicon, framenet
from .model import Argument, Document, FrameInstance, Model, Span, Trigger, documents_of

CODES = {
    "E101": "a span lies outside the text",
    "E102": "a span is empty, or ends before it starts",
    "E103": "a trigger's or argument's text is not the text under its spans",
    "E104": "sentences overlap or are out of order, or a token lies outside its sentence",
    "E105": "a score is not between 0 and 1",
    "W106": "the spans of one trigger or argument overlap",
    "W107": "a trigger has no spans, or an argument has neither spans nor a null instantiation",
    "E201": "the lexicon has no such frame",
    "E202": "the frame has no such role",
    "E203": "an instance has roles but no frame",
    "W204": "a frame or role goes by a former name",
    "W205": "a frame is a placeholder, Unknown or Anaphora",
    "W206": "two roles that exclude each other are both filled",
    "W301": "two items have the same id",
    "W302": "an instance repeats an earlier one",
}
"""Codes that start with E are errors, and those that start with W are warnings."""

_Fault = tuple[str, str, str]
"""A code, a place in the document and a message."""


class Finding(Model):
    """One fault. `item` is the id of the document or pair, and `place` a path inside it."""

    code: str
    severity: Literal["error", "warning"]
    item: str
    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.item}: {self.place}: {self.code} {self.message}"


def check(
    corpus: Corpus,
    lexicon: Lexicon | None = None,
    *,
    ignore: Iterable[str] = (),
    format: str | None = None,
) -> list[Finding]:
    """List the faults in a file or some items, against FrameNet 1.7 or another lexicon.

    >>> [found.code for found in check(Document(text="", frames=[FrameInstance(frame="Kiling")]))]
    ['W107', 'E201']
    """
    ignored = {code.upper() for code in ignore}
    if unknown := ignored - CODES.keys():
        raise UnknownNameError.among("code", min(unknown), CODES)
    lexicon = framenet() if lexicon is None else lexicon
    findings = []
    seen: dict[str, int] = {}
    for number, item in enumerate(items_of(corpus, format, check_offsets=False), 1):
        faults: list[_Fault] = []
        if item.id is not None and seen.setdefault(item.id, number) != number:
            faults.append(("W301", "id", f"items {seen[item.id]} and {number} have this id"))
        for side, document in zip(sides_of(item), documents_of(item), strict=True):
            faults += [
                (code, f"{side}.{place}" if side else place, message)
                for code, place, message in _document(document, lexicon, side != "source")
            ]
        findings += [
            Finding(
                code=code,
                severity="error" if code.startswith("E") else "warning",
                item=name_of(item, number),
                place=place,
                message=message,
            )
            for code, place, message in faults
            if code not in ignored
        ]
    return findings


def _document(document: Document, lexicon: Lexicon, needs_triggers: bool) -> Iterator[_Fault]:
    yield from _segments(document)
    times: Counter[object] = Counter()
    for index, instance in enumerate(document.frames):
        place = f"frames[{index}]"
        if needs_triggers and not instance.trigger.spans:
            yield "W107", f"{place}.trigger", "the trigger has no spans"
        yield from _marked(document, instance.trigger, f"{place}.trigger")
        yield from _score(instance.score, place)
        for at, argument in enumerate(instance.arguments):
            inner = f"{place}.arguments[{at}]"
            if not (argument.spans or argument.null or argument.salsa):
                yield "W107", inner, f"{argument.role} has no spans and is not null-instantiated"
            yield from _marked(document, argument, inner)
            yield from _score(argument.score, inner)
        yield from _names(instance, lexicon, place)
        key = (
            instance.frame,
            instance.trigger.spans,
            *((a.role, a.spans) for a in instance.arguments),
        )
        times[key] += 1
        if times[key] > 1:
            yield "W302", place, f"{instance.trigger.text!r} is annotated twice in the same way"


def _segments(document: Document) -> Iterator[_Fault]:
    reached = 0
    for index, sentence in enumerate(document.sentences):
        place = f"sentences[{index}]"
        yield from _spans(document, [sentence], place, may_be_empty=True)
        if 0 <= sentence.start < reached:
            yield "E104", place, f"starts at {sentence.start}, before the last one's end, {reached}"
        reached = sentence.end
        for at, token in enumerate(sentence.tokens):
            if not sentence.start <= token.start <= token.end <= sentence.end:
                message = f"{token.start}-{token.end} is not within {sentence.start}-{sentence.end}"
                yield "E104", f"{place}.tokens[{at}]", message


def _spans(
    document: Document, spans: Sequence[Span], place: str, may_be_empty: bool = False
) -> Iterator[_Fault]:
    size = len(document.text)
    for span in spans:
        if not (0 <= span.start <= size and 0 <= span.end <= size):
            yield "E101", place, f"{span.start}-{span.end} is outside the text, 0-{size}"
        elif span.end < span.start or (span.end == span.start and not may_be_empty):
            yield "E102", place, f"{span.start}-{span.end} covers nothing"


def _marked(document: Document, part: Trigger | Argument, place: str) -> Iterator[_Fault]:
    if faults := list(_spans(document, part.spans, place)):
        yield from faults
        return
    covered = document.text_of(part.spans)
    if part.spans and "".join(part.text.split()) != "".join(covered.split()):
        yield "E103", place, f"the text is {part.text!r}, but the spans cover {covered!r}"
    if any(a.overlaps(b) for a, b in pairwise(sorted(part.spans, key=lambda span: span.start))):
        yield "W106", place, f"the spans of {covered!r} overlap"


def _score(score: float | None, place: str) -> Iterator[_Fault]:
    if score is not None and not 0 <= score <= 1:
        yield "E105", place, f"the score {score} is not between 0 and 1"


def _names(instance: FrameInstance, lexicon: Lexicon, place: str) -> Iterator[_Fault]:
    if instance.frame is None:
        if instance.arguments:
            yield "E203", place, "there are roles but no frame"
        return
    name = lexicon.current_name(instance.frame)
    if name is None:
        if is_unknown(instance.frame) or instance.frame == "Anaphora":
            yield "W205", place, f"{instance.frame} is a placeholder, not a frame"
        else:
            yield "E201", place, _unknown_frame(lexicon, instance.frame)
        return
    if name != instance.frame:
        yield "W204", place, f"{instance.frame} is now called {name}"
    elements = {element.name: element for element in lexicon.frame(name).elements}
    for at, argument in enumerate(instance.arguments):
        if argument.role in elements:
            continue
        inner = f"{place}.arguments[{at}]"
        if role := lexicon.current_role(name, argument.role):
            yield "W204", inner, f"{name}'s role {argument.role} is now called {role}"
        else:
            error = UnknownNameError.among(f"{name} role", argument.role, elements)
            yield "E202", inner, str(error)
    filled = {a.role for a in instance.arguments if a.spans and (a.layer or 1) == 1}
    clashes = {
        tuple(sorted((role, other)))
        for role in filled & elements.keys()
        for other in filled.intersection(elements[role].excludes)
    }
    for role, other in sorted(clashes):
        yield "W206", place, f"{role} and {other} exclude each other in {name}"


@lru_cache(maxsize=1024)
def _unknown_frame(lexicon: Lexicon, name: str) -> str:
    """Keep the suggestions, which are slow to find and asked for once per instance."""
    return str(lexicon.unknown(name))
