"""Source validation by a language model."""

from collections.abc import Sequence
from functools import cached_property

from framekit.model import Document, Event
from framekit.sources import Judgement, SourceJudge

from ..source.grounding import Finder
from .client import Client
from .prompts import Prompts, windows_of


class LanguageModelValidator(Client, SourceJudge):
    """Asks a server that you name about each window of a source. One yes makes it valid."""

    def judge(self, pairs: Sequence[tuple[Event, Document]], /) -> Sequence[Judgement]:
        """Score 1 or 0. The passage is the model's quotation, or else the window that it read."""
        windows = [windows_of(source.text, self._window) for _, source in pairs]
        questions = [
            self._prompts.validity(event, source.text_of([window]))
            for (event, source), own in zip(pairs, windows, strict=True)
            for window in own
        ]
        answers = iter(self._ask(questions))
        judgements, invented = [], 0
        for (_, source), own in zip(pairs, windows, strict=True):
            verdicts = []
            for window in own:
                answer = next(answers)
                valid = str(answer.get("valid")).lower() in ("true", "yes")
                quotation = str(answer.get("evidence") or "")
                span = Finder(source.text, window).find(quotation)
                invented += bool(quotation) and span is None
                verdicts.append(Judgement(float(valid), span or (window if valid else None)))
            best = max(verdicts, key=lambda v: (v.score, bool(v.passage)), default=Judgement(0.0))
            judgements.append(best)
        self._drop("quotations that are not in the source", invented)
        return judgements

    @cached_property
    def _prompts(self) -> Prompts:
        return Prompts(self._examples, self._shots)
