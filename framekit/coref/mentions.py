"""Event mentions: a document's frame instances, each with its sentence."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from ..backends import BackendLike
from ..inputs import Corpus, items_of
from ..model import Document, FrameInstance, Sentence, Span, documents_of
from ..segmentation import sentences_of

Place = tuple[int, int]
"""A document's position in its corpus, and an instance's in that document."""

_LONGEST_SENTENCE = 1500


@dataclass(frozen=True, eq=False, slots=True)
class Mention:
    """What a ranker sees of an event mention. No instance in it has a cluster."""

    document: Document
    instance: FrameInstance
    sentence: Span
    place: Place

    @property
    def trigger(self) -> str:
        """The words that name the event."""
        return self.instance.trigger.text

    @property
    def context(self) -> str:
        """The text of the sentence."""
        return self.document.text[self.sentence.start : self.sentence.end]

    def local(self, spans: Sequence[Span]) -> list[Span]:
        """Count spans from the start of the sentence, not of the document."""
        shift = self.sentence.start
        return [Span(start=span.start - shift, end=span.end - shift) for span in spans]


def documents_in(corpus: Corpus) -> list[Document]:
    """List a corpus's documents. A pair gives both of its own."""
    return [document for item in items_of(corpus) for document in documents_of(item)]


def mentions_of(document: Document, number: int = 0) -> list[Mention]:
    """List a document's mentions in the order of the text. `number` is its place in a corpus."""
    if not document.frames:
        return []
    sentences = tuple(sorted(sentences_of(document), key=attrgetter("start")))
    frames = tuple(instance.model_copy(update={"cluster": None}) for instance in document.frames)
    blind = document.model_copy(update={"frames": frames, "sentences": sentences})
    extents = [_extent(instance) for instance in frames]
    return [
        Mention(blind, frames[index], _sentence(blind, *extents[index]), (number, index))
        for index in sorted(range(len(frames)), key=extents.__getitem__)
    ]


def _extent(instance: FrameInstance) -> tuple[int, int]:
    """Where the trigger lies or, for an instance that has none, its first filler."""
    fillers = [span for argument in instance.arguments for span in argument.spans]
    spans = instance.trigger.spans or fillers[:1]
    return min((s.start for s in spans), default=0), max((s.end for s in spans), default=0)


def _sentence(document: Document, start: int, end: int) -> Span:
    first, last = start, end
    for position in (start, max(start, end - 1)):
        index = bisect_right(document.sentences, position, key=attrgetter("start")) - 1
        if index >= 0 and position < (sentence := document.sentences[index]).end:
            first, last = min(first, sentence.start), max(last, sentence.end)
    if last - first > _LONGEST_SENTENCE:  # text without full stops; neighbours share a stretch
        step = _LONGEST_SENTENCE // 3
        first, last = max(first, (start // step - 1) * step), min(last, (end // step + 2) * step)
    return Span(start=first, end=last)


def with_frames(
    mentions: Sequence[Mention], parser: BackendLike | None = None
) -> list[FrameInstance]:
    """Return each mention's instance, with the parser's frame and roles where it had no frame."""
    from ..parsing import parse_many

    bare: defaultdict[tuple[str, int], list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.instance.frame is None and mention.instance.trigger.spans:
            bare[mention.context, mention.place[0]].append(mention)
    groups = list(bare.values())
    requests = [_request(group) for group in groups]
    parsed = parse_many(requests, parser, given="triggers") if requests else ()
    found = {
        mention: _placed(instance, mention)
        for group, document in zip(groups, parsed, strict=True)
        for mention, instance in zip(group, document.frames, strict=True)
    }
    return [found.get(mention, mention.instance) for mention in mentions]


def _request(mentions: Sequence[Mention]) -> Document:
    text = mentions[0].context
    triggers = [{"trigger": {"spans": m.local(m.instance.trigger.spans)}} for m in mentions]
    sentence = Sentence(start=0, end=len(text))
    return Document.model_validate({"text": text, "sentences": [sentence], "frames": triggers})


def _placed(parsed: FrameInstance, mention: Mention) -> FrameInstance:
    shift = mention.sentence.start
    arguments = [
        argument.replace(
            spans=[Span(start=span.start + shift, end=span.end + shift) for span in argument.spans]
        )
        for argument in parsed.arguments
    ]
    return mention.instance.replace(frame=parsed.frame, score=parsed.score, arguments=arguments)


def with_clusters(documents: Sequence[Document], clusters: Mapping[Place, str]) -> list[Document]:
    """Give each instance the cluster of its place, or none."""
    return [
        document.model_copy(
            update={
                "frames": tuple(
                    instance.model_copy(update={"cluster": clusters.get((number, index))})
                    for index, instance in enumerate(document.frames)
                )
            }
        )
        for number, document in enumerate(documents)
    ]
