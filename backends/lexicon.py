"""Triggers by look-up and their most frequent frames, for any lexicon and with no training."""

from collections.abc import Iterator, Sequence
from os import PathLike

from framekit.lexicon import Lexicon, framenet
from framekit.lexicon.matching import form_of, matcher_for, normalise, spans_of, without_overlaps
from framekit.model import Document, FrameInstance, LexicalUnit, Trigger
from framekit.segmentation import sentences_of, words

_EXEMPLAR_WEIGHT = 0.01  # exemplars show that a sense exists, but hardly how common it is


class LexiconBackend:
    """Triggers by lexical-unit look-up, each with its most frequent frame. It finds no roles."""

    starts = frozenset({"text", "triggers"})

    def __init__(
        self, lexicon: Lexicon | str | PathLike[str] | None = None, threshold: float = 0.0
    ) -> None:
        self.lexicon = lexicon if isinstance(lexicon, Lexicon) else framenet(lexicon)
        self._matcher = matcher_for(self.lexicon)
        self._threshold = threshold

    def annotate(self, documents: Sequence[Document], /) -> list[Document]:
        """Complete each document. A given trigger that the lexicon lacks keeps no frame."""
        return [document.replace(frames=self._frames(document)) for document in documents]

    def _frames(self, document: Document) -> list[FrameInstance]:
        if not document.frames:
            return [one for one in self._found(document) if (one.score or 0) >= self._threshold]
        return [
            _with_frame(instance, self._matcher.look_up(form_of(instance.trigger.text)))
            for instance in document.frames
        ]

    def _found(self, document: Document) -> Iterator[FrameInstance]:
        for sentence in sentences_of(document):
            offsets = words(document.text, sentence.start, sentence.end)
            keys = [normalise(document.text[start:end]) for start, end in offsets]
            longest = sorted(self._matcher.find(keys), key=lambda match: -len(match.positions))
            for positions, units in without_overlaps(longest):
                trigger = Trigger(spans=spans_of(positions, offsets))
                yield _with_frame(FrameInstance(trigger=trigger), units)


def _with_frame(instance: FrameInstance, units: Sequence[LexicalUnit]) -> FrameInstance:
    if not units:
        return instance
    weights = [unit.count + _EXEMPLAR_WEIGHT * (unit.exemplars + 1) for unit in units]
    best = units[weights.index(max(weights))]
    share = sum(w for w, unit in zip(weights, units, strict=True) if unit.frame == best.frame)
    return instance.replace(frame=best.frame, lexical_unit=best.name, score=share / sum(weights))
