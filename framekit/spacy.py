"""The spaCy component, and conversion between a `Doc` and a `Document`.

Triggers go to `doc.spans["frames"]`, labelled with their frames, and fillers to
`doc.spans["roles"]`. A trigger's `id_` is its instance's number, as in "0", and a filler's adds
its own, as in "0.1". Scores and exact offsets ride in the first group's `attrs`, which `DocBin`
keeps. spaCy imports this module for every pipeline, so parsing is imported where it is used.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple

from spacy import tokens as spacy_tokens
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS  # type: ignore[import-not-found]
from spacy.tokens import Doc, SpanGroup
from spacy.vocab import Vocab

from .errors import FormatError, FramekitError
from .model import Argument, Document, FrameInstance, Sentence, Span, Token, Trigger

FRAMES, ROLES = "frames", "roles"
VERSION = 1


class SpacyRole(NamedTuple):
    """A filler as spaCy spans: several if it is discontinuous, and none if it is implicit."""

    role: str
    spans: tuple[spacy_tokens.Span, ...]
    score: float | None


class SpacyFrame(NamedTuple):
    """A frame instance as spaCy spans."""

    frame: str | None
    trigger: tuple[spacy_tokens.Span, ...]
    arguments: tuple[SpacyRole, ...]
    score: float | None


class FrameComponent:
    """Adds frames to a `Doc`, and leaves its tokens and sentences as they are."""

    def __init__(
        self,
        backend: str | None,
        given: Literal["triggers", "frames"] | None,
        options: dict[str, Any],
    ) -> None:
        from .backends import as_backend
        from .parsing import DEFAULT

        self._backend = as_backend(backend or DEFAULT, **options)
        self._settings = backend, given, options
        self._given = given

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Let each of spaCy's worker processes load the backend for itself."""
        return type(self), self._settings

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        """Annotate in batches."""
        from .parsing import parse_many

        waiting = iter(stream)
        while docs := list(islice(waiting, batch_size)):
            parsed = parse_many(map(from_doc, docs), self._backend, given=self._given)
            for doc, document in zip(docs, parsed, strict=True):
                _store(doc, document)
                yield doc


@Language.factory(
    "framekit",
    default_config={"backend": None, "given": None, "options": {}},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, backend: str | None, given: str | None, options: dict[str, Any]
) -> FrameComponent:
    """Build the component for `nlp.add_pipe("framekit")`."""
    if given not in (None, "triggers", "frames"):
        raise FramekitError(f'"given" is "triggers" or "frames", not {given!r}')
    return FrameComponent(backend, given, options)  # type: ignore[arg-type]


def from_doc(doc: Doc) -> Document:
    """Convert a `Doc`, with its tokens, its sentences and any frames in its span groups."""
    stored = _stored(doc)
    details = {_offsets(sentence.tokens): sentence for sentence in stored.sentences}
    sentences = []
    for words in _sentences(doc):
        tokens = [
            Token(
                start=w.idx,
                end=w.idx + len(w),
                lemma=w.lemma_ or None,
                pos=w.tag_ or w.pos_ or None,
            )
            for w in words
        ]
        plain = Sentence(start=tokens[0].start, end=tokens[-1].end)
        sentences.append(details.get(_offsets(tokens), plain).replace(tokens=tokens))
    return stored.replace(sentences=sentences, frames=_instances(doc, stored))


def to_doc(document: Document, vocab: Vocab | None = None) -> Doc:
    """Convert a `Document`, keeping its tokens and sentences, or making them if it has none."""
    from .segmentation import sentences_of, tokens_of

    text = document.text
    pieces: list[tuple[Token, bool]] = []
    at = 0
    for sentence in sentences_of(document):
        first = True
        for token in tokens_of(document, sentence):
            if token.start < at:
                raise FramekitError(f"spaCy cannot hold tokens that overlap, as at {token.start}")
            if token.start < token.end:
                pieces += [*_gap(text, at, token.start), (token, first and at > 0)]
                at, first = token.end, False
    pieces += _gap(text, at, len(text))
    tokens = [token for token, _ in pieces]
    starts = [token.start for token in tokens[1:]] + [len(text)]
    doc = Doc(
        Vocab() if vocab is None else vocab,
        words=[text[token.start : token.end] for token in tokens],
        spaces=[token.end < start for token, start in zip(tokens, starts, strict=False)],
        sent_starts=[first or not index for index, (_, first) in enumerate(pieces)],
    )
    for word, token in zip(doc, tokens, strict=True):
        word.lemma_ = token.lemma or ""
        setattr(word, "pos_" if token.pos in UNIVERSAL_TAGS else "tag_", token.pos or "")
    _store(doc, document)
    return doc


def frames_of(doc: Doc) -> list[SpacyFrame]:
    """Return each frame instance with its roles. This is `doc._.frames`."""
    return _projected(doc, _instances(doc, _stored(doc)))


def _projected(doc: Doc, instances: Sequence[FrameInstance]) -> list[SpacyFrame]:
    return [
        SpacyFrame(
            instance.frame,
            _spans(doc, instance.trigger.spans, instance.frame or "", str(number)),
            tuple(
                SpacyRole(a.role, _spans(doc, a.spans, a.role, f"{number}.{index}"), a.score)
                for index, a in enumerate(instance.arguments)
            ),
            instance.score,
        )
        for number, instance in enumerate(instances)
    ]


def _spans(doc: Doc, spans: Iterable[Span], label: str, key: str) -> tuple[spacy_tokens.Span, ...]:
    """Widen spans to whole tokens, which is all that spaCy can point to."""
    found = (
        doc.char_span(s.start, s.end, label, alignment_mode="expand", span_id=key) for s in spans
    )
    return tuple(span for span in found if span)


def _groups(doc: Doc, instances: Sequence[FrameInstance]) -> list[list[spacy_tokens.Span]]:
    frames = _projected(doc, instances)
    return [
        [span for frame in frames for span in frame.trigger],
        [span for frame in frames for role in frame.arguments for span in role.spans],
    ]


def _store(doc: Doc, document: Document) -> None:
    triggers, fillers = _groups(doc, document.frames)
    # The Doc has the text and the tokens, so a sentence is kept only if it holds more.
    rich = [s for s in document.sentences if s.id or s.syntax or s.framenet or s.salsa]
    record = document.model_copy(update={"text": "", "sentences": tuple(rich)}).model_dump_json()
    attrs = {"version": VERSION, "framekit": record}
    doc.spans[FRAMES] = SpanGroup(doc, name=FRAMES, attrs=attrs, spans=triggers)
    doc.spans[ROLES] = SpanGroup(doc, name=ROLES, spans=fillers)


def _stored(doc: Doc) -> Document:
    attrs = doc.spans[FRAMES].attrs if FRAMES in doc.spans else {}
    if "framekit" not in attrs:
        return Document(text=doc.text)
    if attrs["version"] > VERSION:
        raise FormatError("this Doc's frames were saved by a newer framekit; upgrade to read them")
    return Document.model_validate_json(attrs["framekit"]).replace(text=doc.text)


def _instances(doc: Doc, stored: Document) -> Sequence[FrameInstance]:
    """Return the stored instances, unless the span groups were made or changed by someone else."""
    triggers, fillers = (list(doc.spans.get(name, ())) for name in (FRAMES, ROLES))

    def look(groups: Iterable[Iterable[spacy_tokens.Span]]) -> object:
        return [[(s.start_char, s.end_char, s.label, s.id) for s in group] for group in groups]

    if look([triggers, fillers]) == look(_groups(doc, stored.frames)):
        return stored.frames
    instances = list(_runs(triggers))
    numbered = defaultdict(list)
    for index, (key, _, _) in enumerate(instances):
        numbered[key].append(index)
    arguments = defaultdict(list)
    for key, role, spans in _runs(fillers):
        # Numbers repeat where several Docs were joined.
        owners = numbered[key.partition(".")[0]]
        if not owners:
            raise FramekitError(f"the {role} span with id {key!r} belongs to no trigger span")
        owner = min(owners, key=lambda index: abs(instances[index][2][0].start - spans[0].start))
        arguments[owner].append(Argument(role=role, spans=spans))
    return [
        FrameInstance(
            frame=frame or None, trigger=Trigger(spans=spans), arguments=tuple(arguments[i])
        )
        for i, (_, frame, spans) in enumerate(instances)
    ]


def _runs(spans: Sequence[spacy_tokens.Span]) -> Iterator[tuple[str, str, tuple[Span, ...]]]:
    """Join neighbours that share an id and a label, as the parts of one trigger or filler."""
    for _, group in groupby(spans, lambda span: (span.id or id(span), span.label)):
        parts = list(group)
        offsets = tuple(Span(start=part.start_char, end=part.end_char) for part in parts)
        yield parts[0].id_, parts[0].label_, offsets


def _sentences(doc: Doc) -> Iterator[list[spacy_tokens.Token]]:
    """Group the tokens that are not white space, by the Doc's sentences if it has any."""
    from .segmentation import split_sentences

    if doc.has_annotation("SENT_START"):
        starts = [sentence.start_char for sentence in doc.sents]
    else:
        starts = [span.start for span in split_sentences(doc.text)]
    words = (token for token in doc if not token.text.isspace())
    for _, group in groupby(words, lambda token: bisect_right(starts, token.idx)):
        yield list(group)


def _offsets(tokens: Iterable[Token]) -> tuple[tuple[int, int], ...]:
    return tuple((token.start, token.end) for token in tokens)


def _gap(text: str, start: int, end: int) -> list[tuple[Token, bool]]:
    """Make a token of what lies between two, but for the one space that the first can own."""
    start += 0 < start < end and text[start] == " "
    return [(Token(start=start, end=end), False)] if start < end else []


if not Doc.has_extension("frames"):
    Doc.set_extension("frames", getter=frames_of)
