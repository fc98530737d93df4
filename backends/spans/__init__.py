"""The default extractor: candidate spans, ranked for each role."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from framekit.inputs import Corpus
from framekit.lexicon import framenet
from framekit.metrics.ceaf_rme import ClustersLike
from framekit.model import Document, Event, FrameInstance
from framekit.sources import event_roles

from ..source.reading import passages_of
from .model import BUNDLED, SpanModel
from .scene import Scene


class SpanExtractor:
    """Fills an event's core roles, Time and Place, in its own text or in a source.

    `model` is a trained folder. A filler is kept if its expected credit reaches `threshold`,
    which by default is the one that training found best.
    """

    starts = frozenset({"frames", "event"})

    def __init__(
        self, model: str | PathLike[str] = BUNDLED, threshold: float | None = None
    ) -> None:
        self._model = SpanModel.load(Path(model), threshold)

    def annotate(self, documents: Sequence[Document], /) -> Sequence[Document]:
        """Fill the roles of each given frame, or of a document's `event`."""
        return [document.replace(frames=self._instances(document)) for document in documents]

    @staticmethod
    def train(
        corpora: Iterable[Corpus],
        folder: str | PathLike[str],
        *,
        clusters: ClustersLike | None = None,
        dev: Corpus | None = None,
        afresh: bool = False,
        seed: int = 0,
    ) -> None:
        """Adapt the bundled model to FAMuS pairs, or train one `afresh`.

        `dev` is trained on too, and the thresholds are chosen on it alone.
        """
        from .training import train

        train(corpora, dev, Path(folder), clusters, afresh, seed)

    def _instances(self, document: Document) -> list[FrameInstance]:
        if document.event is None:
            events = (Event(document=document, instance=one) for one in document.frames)
            return [self._filled(event.instance, event, None) for event in events]
        return [
            self._filled(
                FrameInstance(frame=document.event.instance.frame), document.event, document
            )
        ]

    def _filled(
        self, instance: FrameInstance, event: Event, source: Document | None
    ) -> FrameInstance:
        if not event_roles(framenet().frame(instance.frame or "")):
            return instance
        if source is not None and not passages_of(source.text):
            return instance
        scene = Scene.of_report(event) if source is None else Scene.of_source(event, source)
        return instance.replace(arguments=self._model.arguments(scene))
