"""Asking annotators about one candidate after another, and taking their answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Literal, Self

from tqdm import tqdm

from ...errors import FormatError, FramekitError
from ...inputs import Corpus
from ...model import Document
from ..clustering import with_events
from ..loop import Candidates, Scores, Stopping, worth_showing
from ..mentions import Mention, documents_in, with_frames
from ..ranking import DEFAULT, Ranker, RankerLike, name_of, ranker_of, score_matrix
from ..topics import topics_of
from .store import Action, State, Store

K = 10
"""How many candidates are shown where the ranker has not learned to stop."""
STOP = 0.01
"""The least chance of being right for which a candidate is shown."""


class StaleDecisionError(FramekitError):
    """A decision answers a question that is no longer the current one."""


@dataclass(frozen=True)
class Question:
    """Whether `target` belongs to the `candidate` cluster, whose best member comes first.

    When all is done there is no target. `rank` counts from 1 to the number `shown` for the target.
    """

    revision: int
    done: int
    total: int
    topic: int
    target: Mention | None = None
    candidate: Sequence[Mention] = ()
    rank: int = 0
    shown: int = 0


class Project:
    """An annotation project, made from `documents` if the file is new and otherwise resumed.

    Each target gets `k` candidates or, with a ranker that has learned to stop, those whose chance
    reaches `stop`. One that gets none, or has them all turned down, starts a new cluster.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        documents: Corpus | None = None,
        backend: RankerLike | None = None,
        *,
        k: int | None = None,
        stop: float | None = None,
        **options: object,
    ) -> None:
        stop = STOP if stop is None else stop
        if (k is not None and k < 1) or not 0 <= stop <= 1:
            raise FramekitError("k must be 1 or more, and stop between 0 and 1")
        corpus = None if documents is None else with_events(documents_in(documents))
        if corpus is not None and not any(document.frames for document in corpus):
            raise FramekitError("the documents have no mentions to annotate")
        ranker, name = ranker_of(backend, **options), name_of(backend)
        self.store = store = Store(path, create=corpus is not None)
        if corpus is not None and store.empty:
            store.fill(corpus, _scored(corpus, ranker), name)
        elif corpus is not None and _outline(corpus) != _outline(store.documents):
            raise FormatError("this project holds other documents; choose another file", store.name)
        elif name not in (store.ranker, DEFAULT):
            raise FormatError(f"this project was ranked by {store.ranker}, not {name}", store.name)
        # A rule for stopping fits only the scores of its own ranker.
        learned = k is None and name == store.ranker
        self._stopping = ranker if learned and isinstance(ranker, Stopping) else None
        self._k, self._stop = k or K, stop
        self._sizes = [len(mentions) for mentions in store.topics]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.__exit__()

    def question(self, annotator: str) -> Question:
        """Return what an annotator is to decide next."""
        with self.store.transaction():
            return self._question(annotator)

    def decide(
        self,
        annotator: str,
        revision: int,
        action: Action | Literal["undo"],
        topic: int = 0,
        members: Sequence[int] = (),
    ) -> Question:
        """Store the answer to the question that had this `revision`, and return the next.

        `merge` joins the clusters of some `members` of a `topic`, and `split` moves the members
        into a cluster of their own.
        """
        with self.store.transaction():
            if revision != self.store.revision(annotator):
                raise StaleDecisionError("that question was already answered, so nothing changed")
            if action == "undo":
                self.store.undo(annotator)
            elif action in ("merge", "split"):
                self.store.record(
                    annotator, self._editing(annotator, topic, members), action, members
                )
            elif action in ("same", "different", "new"):
                state, waiting, _ = self._advance(annotator)
                if not waiting:
                    raise FramekitError("every mention has been decided")
                self.store.record(annotator, state, action, [] if action == "new" else waiting[:1])
            else:
                raise FramekitError(f"unknown action {action!r}")
            return self._question(annotator)

    def _editing(self, annotator: str, topic: int, members: Sequence[int]) -> State:
        if members and 0 <= topic < len(self._sizes):
            state = self.store.state(annotator, topic)
            if all(0 <= member < state.loop.target for member in members):
                return state
        raise FramekitError("choose some mentions that have been decided")

    def _question(self, annotator: str) -> Question:
        (topic, loop, _), waiting, shown = self._advance(annotator)
        done = sum(self._sizes[:topic]) + loop.target
        question = Question(self.store.revision(annotator), done, sum(self._sizes), topic)
        if not waiting:
            return question
        mentions, row = self.store.topics[topic], self.store.scores(topic)[loop.target]
        members = sorted(loop.cluster_of(waiting[0]), key=lambda member: -row[member])
        return replace(
            question,
            target=mentions[loop.target],
            candidate=[mentions[member] for member in members],
            rank=shown - len(waiting) + 1,
            shown=shown,
        )

    def _advance(self, annotator: str) -> tuple[State, list[int], int]:
        """Move to the first target with candidates left. Return those, and how many it had."""
        state = self.store.state(annotator, self.store.latest_topic(annotator))
        while True:
            topic, loop, rejected = state
            if loop.done:
                if topic + 1 == len(self._sizes):
                    return state, [], 0
                state = self.store.state(annotator, topic + 1)
                continue
            candidates = loop.candidates(self.store.scores(topic))
            shown = candidates.members[: self._count(candidates)].tolist()
            refused = set(loop.labels[rejected])
            if waiting := [member for member in shown if loop.labels[member] not in refused]:
                return state, waiting, len(shown)
            self.store.record(annotator, state, "new", automatic=True)

    def _count(self, candidates: Candidates) -> int:
        return worth_showing(self._stopping, candidates, self._stop) if self._stopping else self._k


def _scored(corpus: Sequence[Document], ranker: Ranker) -> Iterator[tuple[list[Mention], Scores]]:
    for topic in tqdm(topics_of(corpus), unit=" topics", disable=None, leave=False):
        framed = zip(topic, with_frames(topic), strict=True)
        mentions = [replace(mention, instance=instance) for mention, instance in framed]
        yield mentions, score_matrix(ranker, mentions)


def _outline(corpus: Sequence[Document]) -> list[object]:
    return [(d.text, [instance.trigger.spans for instance in d.frames]) for d in corpus]
