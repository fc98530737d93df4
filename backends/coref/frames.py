"""The parser's view of a mention: its frame and roles, and how well every other frame fits."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from framekit import backend
from framekit.coref.mentions import Mention, with_frames
from framekit.model import Document, FrameInstance

from ..embedding import Vectors, unit
from ..parser import Parser


def read_frames(mentions: Sequence[Mention]) -> list[tuple[FrameInstance, Vectors]]:
    """Return each instance, completed unless it has a frame, and its direction among frames.

    The logits of all frames place even a word that FrameNet lacks.
    """
    recorder = _Recorder(backend("parser"))
    bare = [replace(m, instance=FrameInstance(trigger=m.instance.trigger)) for m in mentions]
    unheard = np.zeros(len(recorder.parser.lexicon.names), np.float32)
    found = []
    for mention, parsed in zip(mentions, with_frames(bare, recorder), strict=True):
        key = mention.context, *mention.local(mention.instance.trigger.spans)
        logits = recorder.logits.get(key, unheard)
        instance = parsed if mention.instance.frame is None else mention.instance
        found.append((instance, unit(logits - logits.mean())))
    return found


@dataclass
class _Recorder:
    """A backend that parses, and keeps each trigger's logits under its text and spans."""

    parser: Parser
    logits: dict[Hashable, Vectors] = field(default_factory=dict)

    def annotate(self, documents: Sequence[Document], /) -> list[Document]:
        done, logits = self.parser.annotate_with_logits(documents)
        for (index, place), row in logits.items():
            self.logits[done[index].text, *done[index].frames[place].trigger.spans] = row
        return done
