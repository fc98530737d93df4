"""Corpus building: FAMuS records, silver negatives, and annotations to look at again."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import tee

from ..backends import BackendLike
from ..errors import FramekitError
from ..inputs import Corpus, name_of
from ..lexicon import framenet
from ..metrics.alignment import Score
from ..metrics.ceaf_rme import ceaf_rme, soft_match
from ..model import Document, Model, SourcePair
from ..model.famus import FamusRecord
from ..tfidf import tf_idf
from .events import events_of, source_pairs
from .extraction import extract_many
from .validation import ValidatorLike, validate_many

_log = logging.getLogger(__name__)


def build_records(corpus: Corpus, frames: Collection[str] = ()) -> Iterator[SourcePair]:
    """Yield a record for each event of each report, or for each event of the given frames.

    Roles that a marked event has already are kept.
    """
    wanted = {framenet().frame(name).name for name in frames}
    without = 0
    for number, pair in enumerate(source_pairs(corpus), 1):
        marked = pair.report.frames and all(event.frame for event in pair.report.frames)
        report = pair.report if marked else events_of(pair.report)
        chosen = [(i, e) for i, e in enumerate(report.frames) if not wanted or e.frame in wanted]
        without += not chosen
        for index, event in chosen:
            keeps_id = marked and pair.id is not None and len(report.frames) == 1
            yield pair.replace(
                id=pair.id if keeps_id else f"{pair.id or number}-{index}-frame-{event.frame}",
                report=report.replace(frames=[event]),
                source=pair.source.replace(frames=pair.source.frames[index : index + 1]),
            )
    if without:
        _log.warning("left out %d pairs whose reports have no such event", without)


def silver_negatives(corpus: Corpus) -> Iterator[SourcePair]:
    """Pair each report with the most similar other source of its frame, by TF-IDF cosine.

    Pairs that are marked invalid give no report, and a report never gets one of its own sources.
    """
    pairs = list(build_records(corpus))
    own: defaultdict[str, set[str]] = defaultdict(set)
    by_frame: defaultdict[str | None, list[SourcePair]] = defaultdict(list)
    for pair in pairs:
        own[pair.report.text].add(pair.source.text)
        by_frame[pair.report.frames[0].frame].append(pair)
    texts = list(dict.fromkeys(side.text for pair in pairs for side in (pair.report, pair.source)))
    vectors, row_of = tf_idf(texts), {text: row for row, text in enumerate(texts)}
    alone = 0
    for group in by_frame.values():
        sources = vectors[[row_of[pair.source.text] for pair in group]].T.tocsr()
        for pair in (pair for pair in group if pair.valid_source is not False):
            similarity = (vectors[[row_of[pair.report.text]]] @ sources).toarray()[0]
            ranked = (group[index] for index in (-similarity).argsort(kind="stable"))
            other = next((o for o in ranked if o.source.text not in own[pair.report.text]), None)
            if other is None:
                alone += 1
                continue
            yield SourcePair(
                id=f"report-{pair.id}-source-{other.id}",
                report=events_of(pair.report),
                source=other.source.replace(frames=()),
                valid_source=False,
                famus=FamusRecord(generated=True),
            )
    if alone:
        _log.warning("%d reports got no negative: no other source has their frame", alone)


class Difference(Model):
    """What an annotation and a model say of one role, or of `valid_source`."""

    side: str
    role: str
    annotated: tuple[str, ...]
    predicted: tuple[str, ...]

    def __str__(self) -> str:
        ours, theirs = (" | ".join(texts) or "-" for texts in (self.annotated, self.predicted))
        return f"{self.side} {self.role}: {ours} -> {theirs}"


class Disagreement(Model):
    """How far a model is from one pair's annotation, from 0 to 1, and where."""

    id: str
    frame: str | None
    disagreement: float
    differences: tuple[Difference, ...]


def rank_role_annotations(
    corpus: Corpus, backend: BackendLike | None = None, **options: object
) -> list[Disagreement]:
    """Rank pairs by one minus the soft CEAF-RME F1 of a model's roles against theirs."""
    pairs, inputs = tee(source_pairs(corpus))
    found = []
    predictions = extract_many(inputs, backend, fallback=False, **options)
    for number, (gold, guess) in enumerate(zip(pairs, predictions, strict=True), 1):
        sides = {"report": (gold.report, guess.report), "source": (gold.source, guess.source)}
        score = sum((ceaf_rme(*both, soft_match) for both in sides.values()), Score())
        distance = 1 - score.f1 if score.gold or score.predicted else 0
        differences = [d for side, both in sides.items() for d in _differences(side, *both)]
        found.append(_disagreement(gold, number, distance, differences))
    return sorted(found, key=lambda entry: -entry.disagreement)


def rank_validity_annotations(
    corpus: Corpus, backend: ValidatorLike | None = None, **options: object
) -> list[Disagreement]:
    """Rank pairs by the distance of a model's score from their `valid_source`."""
    pairs, inputs = tee(source_pairs(corpus))
    found = []
    verdicts = validate_many(inputs, backend, **options)
    for number, (gold, verdict) in enumerate(zip(pairs, verdicts, strict=True), 1):
        if gold.valid_source is None:
            raise FramekitError(f"pair {name_of(gold, number)} has no valid_source")
        labels = [(str(label).lower(),) for label in (gold.valid_source, verdict.valid)]
        change = Difference(
            side="source", role="valid_source", annotated=labels[0], predicted=labels[1]
        )
        differences = [change] if gold.valid_source != verdict.valid else []
        distance = abs(gold.valid_source - verdict.score)
        found.append(_disagreement(gold, number, distance, differences))
    return sorted(found, key=lambda entry: -entry.disagreement)


def _disagreement(
    pair: SourcePair, number: int, distance: float, differences: Sequence[Difference]
) -> Disagreement:
    return Disagreement(
        id=name_of(pair, number),
        frame=next((event.frame for event in pair.report.frames), None),
        disagreement=distance,
        differences=tuple(differences),
    )


def _differences(side: str, gold: Document, predicted: Document) -> Iterator[Difference]:
    both = [[a for event in d.frames for a in event.arguments if a.text] for d in (gold, predicted)]
    for role in sorted({argument.role for arguments in both for argument in arguments}):
        ours, theirs = (tuple(a.text for a in arguments if a.role == role) for arguments in both)
        if set(ours) != set(theirs):
            yield Difference(side=side, role=role, annotated=ours, predicted=theirs)
