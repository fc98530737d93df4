"""Frames and roles from a language model, aligned back to the text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from framekit.lexicon import framenet
from framekit.lexicon.matching import form_of, matcher_for, normalise, spans_of
from framekit.model import Argument, Document, Event, FrameInstance, Span, Trigger

from ..source.grounding import Finder
from ..source.query import Query, Survey
from ..source.reading import passages_of
from .client import Answer, Client, Question
from .prompts import NO_FRAME, Prompts, windows_of


class _Choice(NamedTuple):
    """A trigger in need of a frame. `given` is its place among the document's instances."""

    trigger: Trigger
    frames: Sequence[str]
    given: int | None = None


class _Reading(NamedTuple):
    """A question about one stretch of a text, and the offset near which fillers are sought."""

    question: Question
    within: Span
    near: int


class LanguageModel(Client):
    """Asks a server that you name for frames and roles, from any starting point."""

    starts = frozenset({"text", "triggers", "frames", "event"})

    def annotate(self, documents: Sequence[Document], /) -> Sequence[Document]:
        """Ask once a sentence for its frames, and then once a frame for its roles."""
        framed = self._with_frames(documents)
        readings = [[self._readings(one, event) for event in one.frames] for one in framed]
        questions = [r.question for events in readings for group in events for r in group]
        answers = iter(self._ask(questions))
        done, invented = [], 0
        for document, events in zip(framed, readings, strict=True):
            instances = []
            for instance, group in zip(document.frames, events, strict=True):
                found = [_aligned(document.text, reading, next(answers)) for reading in group]
                invented += sum(count for _, count in found)
                instances.append(instance.replace(arguments=_merged([one for one, _ in found])))
            done.append(document.replace(frames=instances))
        self._drop("fillers that are not in the text", invented)
        return done

    @cached_property
    def _prompts(self) -> Prompts:
        return Prompts(self._examples, self._shots)

    def _with_frames(self, documents: Sequence[Document]) -> list[Document]:
        grouped = [_choices(document) for document in documents]
        questions = [
            self._prompts.frames(sentence, [(one.trigger.text, one.frames) for one in choices])
            for sentences in grouped
            for sentence, choices in sentences
        ]
        answers = iter(self._ask(questions))
        framed, unknown = [], 0
        for document, sentences in zip(documents, grouped, strict=True):
            instances = list(document.frames)
            if document.event is not None:
                instances = [FrameInstance(frame=document.event.instance.frame)]
            for (_, choices), answer in zip(
                sentences, islice(answers, len(sentences)), strict=True
            ):
                for number, choice in enumerate(choices, 1):
                    frame = str(answer.get(str(number), NO_FRAME))
                    if frame not in (choice.frames or framenet()):
                        unknown += frame != NO_FRAME
                    elif choice.given is None:
                        instances.append(FrameInstance(frame=frame, trigger=choice.trigger))
                    else:
                        instances[choice.given] = instances[choice.given].replace(frame=frame)
            framed.append(document.replace(frames=instances))
        self._drop("frames that were not among the choices", unknown)
        return framed

    def _readings(self, document: Document, instance: FrameInstance) -> list[_Reading]:
        if instance.frame is None:
            return []
        if document.event is None:
            event = Event(document=document, instance=instance)
            near = next((span.start for span in instance.trigger.spans), 0)
            return [_Reading(self._prompts.roles(event), Query(event).context, near)]
        survey = Survey(Query(document.event), document.text)
        near = next((passage.span.start for passage in survey.at(survey.best(1))), 0)
        return [
            _Reading(self._prompts.roles(document.event, document.text_of([window])), window, near)
            for window in windows_of(document.text, self._window)
        ]


def _choices(document: Document) -> list[tuple[str, list[_Choice]]]:
    """Return each sentence that has words in need of a frame, with those words."""
    if document.event is not None:
        return []
    matcher = matcher_for(framenet())
    found: defaultdict[str, list[_Choice]] = defaultdict(list)
    for index, instance in enumerate(document.frames):
        if instance.frame is None:
            home = Query(Event(document=document, instance=instance)).home
            frames = sorted(
                {unit.frame for unit in matcher.look_up(form_of(instance.trigger.text))}
            )
            found[home.text].append(_Choice(instance.trigger, frames, index))
    if document.frames:
        return list(found.items())
    return [(sentence, choices) for sentence, choices in _proposals(document) if choices]


def _proposals(document: Document) -> Iterator[tuple[str, list[_Choice]]]:
    for passage in passages_of(document.text):
        choices = []
        for match in matcher_for(framenet()).find([*map(normalise, passage.words)]):
            spans = spans_of(match.positions, passage.offsets)
            trigger = Trigger(spans=spans, text=document.text_of(spans))
            choices.append(_Choice(trigger, sorted({unit.frame for unit in match.units})))
        yield passage.text, choices


def _aligned(text: str, reading: _Reading, answer: Answer) -> tuple[list[Argument], int]:
    """Return the fillers that the text has, and the number of the others."""
    finder = Finder(text, reading.within)
    found: dict[Argument, None] = {}
    invented = 0
    for role, value in answer.items():
        for filler in value if isinstance(value, list) else [value]:
            if filler is None or filler == "":
                continue
            quoted = role in reading.question.keys and type(filler) in (str, int)
            if quoted and (span := finder.find(str(filler).replace("**", ""), reading.near)):
                found[Argument(role=role, spans=(span,))] = None
            else:
                invented += 1
    return list(found), invented


def _merged(by_window: list[list[Argument]]) -> list[Argument]:
    """Take each role from the window that fills most roles, among those that fill it."""
    merged: list[Argument] = []
    for arguments in sorted(by_window, key=lambda found: -len({a.role for a in found})):
        filled = {argument.role for argument in merged}
        merged += [argument for argument in arguments if argument.role not in filled]
    return merged
