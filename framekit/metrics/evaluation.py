"""The one entry to every metric, which chooses them by what the items hold."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TypeVar

from ..errors import FramekitError
from ..files import open_input, read
from ..inputs import Corpus, items_of
from ..lexicon import Lexicon, framenet
from ..model import (
    Document,
    EntailmentPair,
    FrameInstance,
    Item,
    SourcePair,
    Span,
    Trigger,
    documents_of,
)
from .ceaf_rme import ClustersLike, evaluate_extraction
from .coreference import evaluate_coreference
from .entailment import evaluate_entailment
from .frames import FrameTally
from .lining_up import line_up
from .result import Evaluation
from .retrieval import evaluate_retrieval
from .validation import evaluate_validation

_I = TypeVar("_I", bound=Item)
_Mentions = list[tuple[str | None, tuple[tuple[int, int], ...]]]
"""The cluster and trigger offsets of each instance in a document."""


def evaluate(
    gold: Corpus,
    predicted: Corpus,
    *,
    split: str | None = None,
    lexicon: Lexicon | None = None,
    agreement: bool = False,
    singletons: bool = True,
    clusters: ClustersLike | None = None,
) -> Evaluation:
    """Score predictions against gold annotation of the same texts, given as paths or items.

    `split` picks a part of a gold corpus, and `lexicon` says which roles are core.
    With `agreement`, the two sides are two annotators.
    `singletons` is for event coreference, and `clusters` of entities are for FAMuS's fillers.
    """
    if isinstance(gold, str | PathLike):
        if isinstance(predicted, str | PathLike) and _holds_hits(predicted):
            return evaluate_retrieval(gold, predicted)
        gold = read(gold, split=split)
    elif split is not None:
        raise FramekitError("split needs the path of a gold corpus, not its items")
    tally = FrameTally(framenet() if lexicon is None else lexicon, agreement)
    kept: list[tuple[Item, Item]] = []
    mentions: tuple[list[_Mentions], list[_Mentions]] = [], []
    kinds = set()
    for truth, guess in line_up(items_of(gold), items_of(predicted)):
        kinds.add(type(truth))
        if len(kinds) > 1:
            raise FramekitError("documents and pairs of different kinds cannot be scored together")
        if not isinstance(truth, SourcePair):
            for sides in zip(documents_of(truth), documents_of(guess), strict=True):
                tally.add(*sides)
        if isinstance(truth, Document) and isinstance(guess, Document):
            mentions[0].append(_mentions(truth))
            mentions[1].append(_mentions(guess))
        else:
            kept.append((truth, guess))

    result = tally.result() if tally.has_gold else Evaluation()
    if all(any(name is not None for one in side for name, _ in one) for side in mentions):
        key, response = (list(map(_clustered, side)) for side in mentions)
        result |= evaluate_coreference(key, response, singletons=singletons)
    entailments = _of_kind(kept, EntailmentPair)
    if all(any(pair.label is not None for pair in side) for side in entailments):
        result |= evaluate_entailment(*entailments)
    sources = _of_kind(kept, SourcePair)
    validated = all(any(pair.valid_source is not None for pair in side) for side in sources)
    if validated:
        result |= evaluate_validation(*sources)
    if _has_roles(sources[0]) and (_has_roles(sources[1]) or not validated):
        result |= evaluate_extraction(*sources, clusters)
    if not result.scores:
        raise FramekitError(
            "nothing to score: gold has no frames or roles, and no labels that predicted has too"
        )
    return result


def _holds_hits(path: str | PathLike[str]) -> bool:
    """Recognise the output of `framekit evidence`, or a TREC run."""
    if not Path(path).is_file():  # looking into a pipe would use it up
        return False
    with open_input(path) as source:
        return bool(re.match(r'\s*(\{[^{[]*"hits"\s*:\s*\[|\S+\s+Q0\s)', source.head_text))


def _mentions(document: Document) -> _Mentions:
    """Keep the little that coreference needs, since it alone needs all documents at once."""
    return [
        (one.cluster, tuple((span.start, span.end) for span in one.trigger.spans))
        for one in document.frames
    ]


def _clustered(mentions: _Mentions) -> Document:
    frames = (
        FrameInstance(
            cluster=cluster, trigger=Trigger(spans=tuple(Span(start=a, end=b) for a, b in spans))
        )
        for cluster, spans in mentions
    )
    return Document.model_construct(text="", frames=tuple(frames))


def _of_kind(pairs: Sequence[tuple[Item, Item]], kind: type[_I]) -> tuple[list[_I], list[_I]]:
    return (
        [gold for gold, _ in pairs if isinstance(gold, kind)],
        [predicted for _, predicted in pairs if isinstance(predicted, kind)],
    )


def _has_roles(pairs: Sequence[SourcePair]) -> bool:
    return any(i.arguments for pair in pairs for side in documents_of(pair) for i in side.frames)
