"""The baseline: a source is valid if it has the trigger's lemma."""

from collections.abc import Sequence

from framekit.lexicon.matching import form_of
from framekit.model import Document, Event
from framekit.sources import Judgement, SourceJudge

from .reading import lemma, passages_of


class TriggerLemma(SourceJudge):
    """Accepts a source in which some form of the trigger occurs."""

    def judge(self, pairs: Sequence[tuple[Event, Document]], /) -> Sequence[Judgement]:
        """Score 1, with the first passage that has the trigger, or else 0."""
        return [_judge(event.instance.trigger.text, source.text) for event, source in pairs]


def _judge(trigger: str, source: str) -> Judgement:
    wanted = {lemma(word) for word in form_of(trigger)}
    for passage in passages_of(source) if wanted else ():
        if wanted.issubset(map(lemma, passage.words)):
            return Judgement(1.0, passage.span)
    return Judgement(0.0)
