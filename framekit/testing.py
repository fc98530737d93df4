"""A conformance kit for backends and pair scorers. Call it from any test runner.

>>> check_backend(lambda document: document, starts=["frames"])
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import isclose
from typing import TypeVar

from .backends import Backend, BackendLike, ScorerLike, Start, as_backend, as_scorer
from .checking import check
from .lexicon import Lexicon, framenet
from .model import Document, Event, FrameInstance, Span, Trigger
from .parsing import complete
from .segmentation import words

_A = TypeVar("_A")
_B = TypeVar("_B")

TOLERANCE = 1e-3
"""How far a score may move between two runs, or with what it is batched with."""

AWKWARD_TEXTS = (
    "",
    " \n\t",
    "BMW bought Rover from British Aerospace.",
    "  She sold it and he sold it and she sold it.  ",
    "👩‍🚀 Zoë’s cafe\u0301 “bought” 𝒶 naïve piano 🎹.",
    "The police\r\narrested the\u00a0man.\n\nHe was\nreleased.",
    "İSTANBUL STRAßE ﬁrms BOUGHT SHARES",
    "The mayor 's aide -LRB- Bo -RRB- said `` no '' .",
    "他买了一本书。<b>&amp;</b> \\n {0} %s",
    "They talked and " * 200 + "left.",
)
"""Texts on which offsets usually go wrong."""


class ConformanceError(AssertionError):
    """A backend or scorer breaks the protocol. The message lists each way in which it does."""


def check_backend(
    backend: BackendLike,
    *,
    texts: Iterable[str] = (),
    starts: Iterable[Start] | None = None,
    **options: object,
) -> None:
    """Try a backend from each of its starts, on awkward texts and on some that it should know.

    One that states no `starts` is tried from bare text. This checks that results are well
    formed and steady, not that they are right.
    """
    loaded = as_backend(backend, **options)
    lexicon: Lexicon = getattr(loaded, "lexicon", None) or framenet()
    all_texts = [*texts, *AWKWARD_TEXTS]
    trials: dict[str, Callable[[], object]] = {
        "an empty batch": lambda: _expect(not loaded.annotate([]), "it returned documents")
    }
    for start in sorted(starts or getattr(loaded, "starts", ("text",))):
        requests = _requests(all_texts, start, lexicon)
        trials[f"from {start}"] = partial(_try_start, loaded, requests, lexicon)
    _run(trials)


def check_scorer(
    task: str, scorer: ScorerLike[_A, _B], pairs: Sequence[tuple[_A, _B]], **options: object
) -> None:
    """Try one of a task's pair scorers on some pairs of the kind that the task gives it."""
    loaded = as_scorer(task, scorer, **options)

    def try_pairs() -> None:
        scores = list(loaded.score(pairs))
        _expect(len(scores) == len(pairs), f"{len(scores)} scores for {len(pairs)} pairs")
        for number, (pair, score) in enumerate(zip(pairs, scores, strict=True), 1):
            _expect(0 <= score <= 1, f"the score {score} is not between 0 and 1")
            [alone] = loaded.score([pair])
            _expect(_close(score, alone), f"pair {number} gets {score}, but {alone} alone")

    _run(
        {
            "an empty batch": lambda: _expect(len(loaded.score([])) == 0, "it returned scores"),
            "on the pairs": try_pairs,
        }
    )


def _run(trials: dict[str, Callable[[], object]]) -> None:
    failures: dict[str, Exception] = {}
    for name, trial in trials.items():
        try:
            trial()
        except Exception as error:  # whatever it raises is a finding, and the other trials go on
            failures[name] = error
    if failures:
        lines = (
            f"{name}: {error if isinstance(error, ConformanceError) else repr(error)}"
            for name, error in failures.items()
        )
        raise ConformanceError("\n".join(lines)) from next(iter(failures.values()))


def _expect(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ConformanceError(otherwise)


def _requests(texts: Sequence[str], start: Start, lexicon: Lexicon) -> list[Document]:
    frame = "Commerce_buy" if "Commerce_buy" in lexicon else lexicon.names[0]
    bought = FrameInstance(frame=frame, trigger=Trigger(spans=(Span(start=4, end=10),)))
    report = Document(text="BMW bought Rover.", frames=(bought,))
    event = Event(document=report, instance=report.frames[0]) if start == "event" else None
    documents = []
    for number, text in enumerate(texts, 1):
        document = Document(id=f"text {number}", text=text, meta={"row": number}, event=event)
        if start in ("triggers", "frames"):
            given = [
                FrameInstance(
                    frame=frame if start == "frames" else None, trigger=Trigger(spans=(s,))
                )
                for s in (Span(start=first, end=last) for first, last in words(text)[1:4:2])
            ]
            if not given:
                continue
            document = document.replace(frames=given)
        documents.append(document)
    return documents


def _try_start(backend: Backend, requests: Sequence[Document], lexicon: Lexicon) -> None:
    for request, together in zip(requests, complete(backend, requests), strict=True):
        where = f"on {request.text[:40]!r}"
        for finding in check(together, lexicon):
            _expect(finding.severity != "error", f"{where}, {finding.place}: {finding.message}")
        [alone] = complete(backend, [request])
        same = _labels(alone) == _labels(together) and all(
            map(_close, _scores(alone), _scores(together))
        )
        _expect(same, f"{where}, the result changes between runs or with the rest of the batch")


def _labels(document: Document) -> object:
    return [
        (one.frame, one.trigger.spans, [(a.role, a.spans, a.null) for a in one.arguments])
        for one in document.frames
    ]


def _scores(document: Document) -> list[float]:
    return [
        score or 0.0
        for one in document.frames
        for score in (one.score, *(argument.score for argument in one.arguments))
    ]


def _close(first: float, second: float) -> bool:
    return isclose(first, second, abs_tol=TOLERANCE)
