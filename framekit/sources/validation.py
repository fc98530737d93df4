"""Source validation: whether a source tells of the same event as a report."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol, runtime_checkable

from ..backends import PairScorer, ScorerLike, as_scorer
from ..errors import BackendError
from ..model import Document, Event, FrameInstance, Model, SourcePair, Span
from ..model.excerpt import Excerpt
from .events import PairLike, ReportLike, pair_of, unanswered

DEFAULT = "features"
THRESHOLD = 0.5

ValidatorLike = ScorerLike[Event, Document]


class Judgement(NamedTuple):
    """A score from 0 to 1, and the stretch of the source that it rests on."""

    score: float
    passage: Span | None = None


@runtime_checkable
class SourceJudge(PairScorer[Event, Document], Protocol):
    """A pair scorer that can also name its evidence. A subclass need only write `judge`."""

    def judge(self, pairs: Sequence[tuple[Event, Document]], /) -> Sequence[Judgement]:
        """Return a judgement of each event against its source, in order."""
        ...

    def score(self, pairs: Sequence[tuple[Event, Document]], /) -> Sequence[float]:
        """Return the scores alone."""
        return [judgement.score for judgement in self.judge(pairs)]


class _Verdict(Model):
    valid: bool
    score: float
    passage: Excerpt | None = None

    def __bool__(self) -> bool:
        return self.valid


class EventValidation(_Verdict):
    """Whether the source tells of one event, and the passage that decided it."""

    event: FrameInstance


class Validation(_Verdict):
    """The verdict on a source, which is valid if it tells of at least half the report's events.

    `score` and `passage` are those of the event that tips the count.
    """

    events: tuple[EventValidation, ...] = ()


def validate_source(
    report: ReportLike | SourcePair,
    source: str | Document | None = None,
    backend: ValidatorLike | None = None,
    **options: object,
) -> Validation:
    """Decide whether a source tells of a report's event. A report with none is judged whole."""
    return next(validate_many([pair_of(report, source)], backend, **options))


def validate_many(
    pairs: Iterable[PairLike], backend: ValidatorLike | None = None, **options: object
) -> Iterator[Validation]:
    """Validate many pairs, lazily and in order."""
    return (validation for _, validation in _validate(pairs, _scorer(backend, options)))


def validate_pairs(
    pairs: Iterable[PairLike], backend: ValidatorLike | None = None, **options: object
) -> Iterator[SourcePair]:
    """Yield each pair with `valid_source` predicted, and the score and passage in its `meta`."""
    for pair, validation in _validate(pairs, _scorer(backend, options)):
        found = validation.model_dump(mode="json", include={"score", "passage"})
        notes = {f"valid_source_{key}": value for key, value in found.items()}
        yield pair.replace(valid_source=validation.valid, meta={**pair.meta, **notes})


def _scorer(
    backend: ValidatorLike | None, options: dict[str, object]
) -> PairScorer[Event, Document]:
    return as_scorer("source", DEFAULT if backend is None else backend, **options)


def _validate(
    pairs: Iterable[PairLike], scorer: PairScorer[Event, Document]
) -> Iterator[tuple[SourcePair, Validation]]:
    for batch in unanswered(pairs):
        requests = [
            (Event(document=blank.report, instance=event), blank.source)
            for _, blank in batch
            for event in blank.report.frames or [FrameInstance()]
        ]
        verdicts = map(_verdict, requests, _judged(scorer, requests))
        for pair, blank in batch:
            events = list(islice(verdicts, len(blank.report.frames) or 1))
            middle = sorted(events, key=lambda event: event.score)[len(events) // 2]
            validation = Validation(
                valid=middle.valid,
                score=middle.score,
                passage=middle.passage,
                events=tuple(events) if blank.report.frames else (),
            )
            yield pair, validation


def _judged(
    scorer: PairScorer[Event, Document], requests: Sequence[tuple[Event, Document]]
) -> Sequence[Judgement]:
    if isinstance(scorer, SourceJudge):
        judgements = scorer.judge(requests)
    else:
        judgements = [Judgement(score) for score in scorer.score(requests)]
    if len(judgements) != len(requests):
        raise BackendError(f"the backend gave {len(judgements)} scores for {len(requests)} pairs")
    return judgements


def _verdict(request: tuple[Event, Document], judgement: Judgement) -> EventValidation:
    (event, source), (score, span) = request, judgement
    if not 0 <= score <= 1:
        raise BackendError(f"the backend gave the score {score}, which is not from 0 to 1")
    if span and not 0 <= span.start <= span.end <= len(source.text):
        raise BackendError(f"the backend's passage {span.start}-{span.end} is not in the source")
    return EventValidation(
        event=event.instance,
        valid=bool(score >= THRESHOLD),
        score=float(score),
        passage=Excerpt(start=span.start, end=span.end, text=source.text_of([span]))
        if span
        else None,
    )
