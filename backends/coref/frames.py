"""The parser's view of a mention: its frame and roles, and how well every other frame fits."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.coref.mentions import Mention, with_frames
from framekit.model import Document, FrameInstance

from ..embedding import Vectors, unit
from ..parser import Parser
from ..parser.pipeline import _Work


class FrameReader(Parser):
    """Keeps the logits of all frames, which place even a word that FrameNet lacks."""

    _texts: list[str]
    _logits: dict[Hashable, Vectors]

    def read(self, mentions: Sequence[Mention]) -> list[tuple[FrameInstance, Vectors]]:
        """Return each instance, completed unless it has a frame, and its direction among frames."""
        self._logits = {}
        bare = [replace(m, instance=FrameInstance(trigger=m.instance.trigger)) for m in mentions]
        unheard = np.zeros(len(self.lexicon.names), np.float32)
        found = []
        for mention, parsed in zip(mentions, with_frames(bare, self), strict=True):
            key = mention.context, *mention.local(mention.instance.trigger.spans)
            logits = self._logits.get(key, unheard)
            instance = parsed if mention.instance.frame is None else mention.instance
            found.append((instance, unit(logits - logits.mean())))
        return found

    def annotate(self, documents: Sequence[Document], /) -> list[Document]:
        """Complete each document."""
        self._texts = [document.text for document in documents]
        return super().annotate(documents)

    def _name_frames(self, work: _Work, units: NDArray[Any], any_frame: NDArray[Any]) -> None:
        super()._name_frames(work, units, any_frame)
        for target, logits in zip(work.targets, any_frame, strict=False):
            self._logits[self._texts[work.index], *target.instance.trigger.spans] = logits
