"""The parser's steps, whichever runtime runs the network."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from framekit.errors import BackendError
from framekit.lexicon.matching import Match, spans_of, without_overlaps
from framekit.model import Document, FrameInstance, Sentence, Trigger
from framekit.segmentation import sentences_of, words

from ..runtime.batching import padded
from ..runtime.pieces import positions_of
from .candidates import Arrays, Candidates, by_sentence, role_ids
from .decoding import RoleScores, best_frame, choose_arguments, role_probabilities
from .folder import ParserFolder
from .passages import Passage, passages

Outputs = Sequence[NDArray[Any]]

_T = TypeVar("_T")
_log = logging.getLogger(__name__)
_CHUNK = 128  # passages in memory at once, however long a document is
_REMEMBERED = 64  # passages whose word states are kept for `role_scores`
_FLOOR = 0.01  # no threshold makes a trigger of a word less likely than this


@dataclass
class _Target:
    """A trigger's place in its passage, and `slot`, its place among the document's given ones."""

    positions: tuple[int, ...]
    instance: FrameInstance
    slot: int | None = None
    scores: RoleScores | None = None
    frame_logits: NDArray[Any] | None = None


@dataclass
class _Work:
    """One passage of the document at `index`. `targets` is empty until any are found."""

    index: int
    passage: Passage
    matches: list[Match]
    targets: list[_Target] = field(default_factory=list)


class Pipeline(ABC):
    """Finds triggers, then frames, then roles."""

    starts = frozenset({"text", "triggers", "frames"})

    def __init__(self, folder: ParserFolder, threshold: float | None) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise BackendError(f"the threshold must be between 0 and 1, not {threshold}")
        self.lexicon = folder.lexicon
        self.manifest = folder.manifest
        if threshold is not None:
            self.manifest = self.manifest.replace(
                found=self.manifest.found.replace(threshold=threshold),
                roles=self.manifest.roles.replace(threshold=threshold),
            )
        self._tokenizer = folder.tokenizer
        self._candidates = Candidates(folder.lexicon, folder.tally)
        self._roles = role_ids(folder.lexicon)
        self._recent: dict[tuple[bytes, bytes], NDArray[Any]] = {}

    @abstractmethod
    def run_sentences(self, inputs: Sequence[Arrays]) -> Sequence[Outputs]:
        """Run `SentenceNetwork` on each passage. Neither side has a batch axis."""

    @abstractmethod
    def run_roles(self, inputs: Sequence[Arrays]) -> Sequence[Outputs]:
        """Run `RoleNetwork` on each passage's triggers, which are the first axis."""

    def share_out(self, work_on: Callable[[list[_T]], None], passages: list[_T]) -> None:
        """Have some passages worked on: by default together, so that the runtime can batch them."""
        work_on(passages)

    def annotate(self, documents: Sequence[Document], /) -> list[Document]:
        """Complete each document."""
        return self.annotate_with_logits(documents)[0]

    def annotate_with_logits(
        self, documents: Sequence[Document]
    ) -> tuple[list[Document], dict[tuple[int, int], NDArray[Any]]]:
        """Also give each given trigger's logits for all frames, by its document and its place."""
        logits = {}
        documents = [one.replace(sentences=sentences_of(one)) for one in documents]
        frames = [list(document.frames) for document in documents]
        unfinished = sum(map(len, frames))
        for index, target in self._targets(documents, self._work_on):
            instance = target.instance
            if target.slot is None:
                frames[index].append(instance)
            else:
                frames[index][target.slot] = instance
                unfinished -= instance.frame in self.lexicon
                if target.frame_logits is not None:
                    logits[index, target.slot] = target.frame_logits
        if unfinished:
            cause = "their frame is not in the lexicon, or their trigger in no sentence"
            _log.warning("%d given instances got no roles: %s", unfinished, cause)
        done = [one.replace(frames=found) for one, found in zip(documents, frames, strict=True)]
        return done, logits

    def role_scores(self, events: Sequence[tuple[Document, FrameInstance]]) -> list[RoleScores]:
        """Score each event's likely fillers in its sentence, for a backend that builds on them."""
        numbers: dict[int, list[int]] = {}
        for number, (document, _) in enumerate(events):
            numbers.setdefault(id(document), []).append(number)
        groups = list(numbers.values())
        documents = [events[at[0]][0].replace(frames=[events[n][1] for n in at]) for at in groups]
        scores = [RoleScores((), (), np.zeros((0, 0)), np.zeros(0))] * len(events)
        for index, target in self._targets(documents, self._work_on_roles):
            if target.slot is not None and target.scores is not None:
                scores[groups[index][target.slot]] = target.scores
        return scores

    def _targets(
        self,
        documents: Sequence[Document],
        work_on: Callable[[list[_Work], Sequence[Document]], None],
    ) -> Iterator[tuple[int, _Target]]:
        pending = (work for pair in enumerate(documents) for work in self._plan(*pair))
        while chunk := list(islice(pending, _CHUNK)):
            self.share_out(lambda some: work_on(some, documents), chunk)
            yield from ((work.index, target) for work in chunk for target in work.targets)

    def _work_on(self, chunk: list[_Work], documents: Sequence[Document]) -> None:
        inputs = [self._candidates.arrays(work.passage, work.matches) for work in chunk]
        encoded = []
        for work, (states, *logits) in zip(chunk, self.run_sentences(inputs), strict=True):
            if work.targets:
                self._name_frames(work, *logits[1:])
            else:
                self._find_frames(work, documents[work.index], *logits)
            encoded.append(states)
        self._find_roles(chunk, encoded)
        for work in chunk:
            for target in work.targets:
                if target.scores is not None:
                    self._choose_roles(documents[work.index], target)

    def _work_on_roles(self, chunk: list[_Work], _: Sequence[Document]) -> None:
        """Score roles alone. A sentence is often asked about again, for another of its events."""
        encoded = []
        for work in chunk:
            inputs = self._candidates.arrays(work.passage, work.matches)
            key = inputs["ids"].tobytes(), inputs["pooling"].tobytes()
            if (states := self._recent.get(key)) is None:
                if len(self._recent) >= _REMEMBERED:
                    self._recent.clear()
                states = self._recent[key] = self.run_sentences([inputs])[0][0]
            encoded.append(states)
        self._find_roles(chunk, encoded)

    def _find_roles(self, chunk: list[_Work], encoded: Sequence[NDArray[Any]]) -> None:
        jobs = [
            (work.passage, framed, states[: len(work.passage.words)])
            for work, states in zip(chunk, encoded, strict=True)
            if (framed := [t for t in work.targets if self._roles.get(t.instance.frame or "")])
        ]
        outputs = self.run_roles([self._role_inputs(*job[1:]) for job in jobs])
        for (passage, framed, _), output in zip(jobs, outputs, strict=True):
            self._score_roles(passage, framed, *output[:4])

    def _choose_roles(self, document: Document, target: _Target) -> None:
        assert target.scores is not None
        frame, manifest = self.lexicon.frame(target.instance.frame or ""), self.manifest
        arguments = choose_arguments(
            document, frame, target.scores, manifest.roles, manifest.joins_repeats
        )
        target.instance = target.instance.replace(arguments=arguments, unlabelled=False)

    def _plan(self, index: int, document: Document) -> Iterator[_Work]:
        sentences = sentences_of(document)
        if not document.frames:
            for sentence in sentences:
                for passage in self._passages(document, sentence):
                    if matches := self._candidates.propose(passage):
                        yield _Work(index, passage, matches)
        for number, slots in by_sentence(document.frames, sentences).items():
            for passage in self._passages(document, sentences[number]):
                targets = [
                    _Target(positions, document.frames[slot], slot)
                    for slot in slots
                    if (
                        positions := positions_of(
                            passage.offsets, document.frames[slot].trigger.spans
                        )
                    )
                    and positions[0] in passage.own
                ]
                if targets:
                    matches = [self._candidates.given(passage, one.positions) for one in targets]
                    yield _Work(index, passage, matches, targets)

    def _passages(self, document: Document, sentence: Sentence) -> list[Passage]:
        offsets = words(document.text, sentence.start, sentence.end)
        return passages(self._tokenizer, document.text, offsets)

    def _name_frames(self, work: _Work, units: NDArray[Any], any_frame: NDArray[Any]) -> None:
        for row, (target, match) in enumerate(zip(work.targets, work.matches, strict=True)):
            target.frame_logits = any_frame[row]
            if target.instance.frame is None:
                frame, unit, belief = best_frame(
                    match, units[row], any_frame[row], self.lexicon.names
                )
                score = round(float(self.manifest.given(np.array(belief))), 4)
                target.instance = target.instance.replace(
                    frame=frame, lexical_unit=unit, score=score
                )

    def _find_frames(
        self,
        work: _Work,
        document: Document,
        trigger: NDArray[Any],
        units: NDArray[Any],
        any_frame: NDArray[Any],
    ) -> None:
        scale, names = self.manifest.found, self.lexicon.names
        evoking = 1 / (1 + np.exp(-trigger[: len(work.matches)].clip(-30, 30)))
        found = {}
        for row in np.flatnonzero(scale(evoking) >= max(scale.threshold, _FLOOR)):
            frame, unit, belief = best_frame(work.matches[row], units[row], any_frame[row], names)
            score = float(scale(np.array(evoking[row] * belief)))
            if score >= scale.threshold:
                found[work.matches[row].positions] = (score, row, frame, unit)
        ranked = sorted(found.values(), key=lambda entry: -entry[0])
        for positions, _ in without_overlaps(work.matches[entry[1]] for entry in ranked):
            score, _, frame, unit = found[positions]
            spans = spans_of(positions, work.passage.offsets)
            instance = FrameInstance(
                frame=frame,
                score=round(score, 4),
                trigger=Trigger(spans=spans, text=document.text_of(spans)),
                lexical_unit=unit,
            )
            work.targets.append(_Target(positions, instance))

    def _role_inputs(self, targets: list[_Target], states: NDArray[Any]) -> Arrays:
        trigger = np.zeros((len(targets), len(states)), np.float32)
        for row, target in enumerate(targets):
            trigger[row, target.positions] = 1
        frames = [target.instance.frame or "" for target in targets]
        return {
            "states": states[None].repeat(len(targets), 0),
            "present": np.ones_like(trigger),
            "trigger": trigger,
            "frame": np.array([self._candidates.frame_ids[name] for name in frames], np.int64),
            "roles": padded([list(self._roles[name].values()) for name in frames], np.int64),
        }

    def _score_roles(
        self,
        passage: Passage,
        targets: list[_Target],
        first: NDArray[Any],
        last: NDArray[Any],
        logits: NDArray[Any],
        empty: NDArray[Any],
    ) -> None:
        probabilities, fillers = role_probabilities(logits, empty)
        offsets, length = passage.offsets, len(passage.offsets)
        real = length * (length + 1) // 2  # the rest, in a very short sentence, is padding
        for row, target in enumerate(targets):
            roles = list(self._roles[target.instance.frame or ""])
            edges = zip(first[row, :real].tolist(), last[row, :real].tolist(), strict=True)
            target.scores = RoleScores(
                [(offsets[start][0], offsets[end][1]) for start, end in edges],
                roles,
                probabilities[row, :real, : len(roles)],
                fillers[row, :real],
            )
