"""Taking documents apart into sentences, and putting chosen sentences together."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ..model import Argument, Document, FrameInstance, Sentence, Span, Trigger

_S = TypeVar("_S", bound=Span)
_Marked = TypeVar("_Marked", Trigger, Argument)


@dataclass(frozen=True, eq=False)
class Piece:
    """A sentence of a corpus with its frames. `number` is its place in the corpus."""

    number: int
    document: Document
    sentence: Sentence
    frames: tuple[FrameInstance, ...]

    @property
    def text(self) -> str:
        """The sentence's text."""
        return self.document.text[self.sentence.start : self.sentence.end]

    @property
    def name(self) -> str:
        """The sentence's id, or its document's."""
        return self.sentence.id or self.document.id or f"#{self.number + 1}"

    def points_into(self, other: "Piece") -> bool:
        """Say whether a trigger or a role of this sentence lies in the other."""
        return other.document is self.document and any(
            span.overlaps(other.sentence) for frame in self.frames for span in _spans(frame)
        )


def pieces_of(documents: Iterable[Document]) -> list[Piece]:
    """Divide documents into their sentences. One that has none given stays whole."""
    pieces: list[Piece] = []
    for document in documents:
        sentences = document.sentences or (Sentence(start=0, end=len(document.text)),)
        starts = [sentence.start for sentence in sentences]
        frames: list[list[FrameInstance]] = [[] for _ in sentences]
        for instance in document.frames:
            start = next((span.start for span in _spans(instance)), 0)
            frames[max(0, bisect_right(starts, start) - 1)].append(instance)
        for sentence, own in zip(sentences, frames, strict=True):
            pieces.append(Piece(len(pieces), document, sentence, tuple(own)))
    return pieces


def joined(pieces: Sequence[Piece], name: str | None, left_out: Counter[str]) -> Document:
    """Make one document of some sentences. Fillers in any other are dropped and counted."""
    shifts = []
    start = 0
    for piece in pieces:
        shifts.append(start - piece.sentence.start)
        start += len(piece.text) + 1

    def moved(part: _Marked, home: int) -> _Marked:
        spans: list[Span] = []
        for span in part.spans:
            # A sentence that the text repeats stands here twice, and a span belongs to one of them.
            reached = {
                piece: shifts[home] if piece is pieces[home] else shift
                for piece, shift in zip(pieces, shifts, strict=True)
                if piece.document is pieces[home].document and span.overlaps(piece.sentence)
            }
            for piece, shift in reached.items():
                first, last = (
                    max(span.start, piece.sentence.start),
                    min(span.end, piece.sentence.end),
                )
                spans.append(Span(start=first + shift, end=last + shift))
        return part.replace(spans=sorted(spans, key=lambda span: span.start), text="")

    frames = []
    for home, piece in enumerate(pieces):
        for instance in piece.frames:
            roles = [(role, moved(role, home)) for role in instance.arguments]
            kept = [new for old, new in roles if new.spans or not old.spans]
            if len(kept) < len(roles):
                left_out["roles in a sentence of another text"] += len(roles) - len(kept)
            frames.append(instance.replace(trigger=moved(instance.trigger, home), arguments=kept))
    return Document(
        id=name,
        text=" ".join(piece.text for piece in pieces),
        frames=tuple(frames),
        sentences=tuple(
            _shifted(piece.sentence, shift).replace(
                tokens=[_shifted(token, shift) for token in piece.sentence.tokens]
            )
            for piece, shift in zip(pieces, shifts, strict=True)
        )
        if all(piece.document.sentences for piece in pieces)
        else (),
        meta={key: value for piece in pieces for key, value in piece.document.meta.items()},
    )


def _shifted(span: _S, shift: int) -> _S:
    return span.replace(start=span.start + shift, end=span.end + shift) if shift else span


def _spans(instance: FrameInstance) -> list[Span]:
    return [*instance.trigger.spans, *(s for role in instance.arguments for s in role.spans)]
