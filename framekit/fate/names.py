"""Bringing a corpus's frame and role names up to date."""

import logging
import re
from collections import Counter

from ..lexicon import Lexicon, framenet
from ..model import Document, FrameInstance
from .anaphora import is_anaphora

_log = logging.getLogger(__name__)


def is_unknown(frame: str | None) -> bool:
    """Say whether a name marks a situation that the lexicon lacks, as `Unknown` does."""
    return re.search(r"(?i)(^|[\W_])unknown($|[\W_\d])", frame or "") is not None


class Renamer:
    """Gives frames and roles their current names, and counts those that it cannot.

    `former` is for a corpus of an earlier release, where a name such as Quantity meant another
    frame than it does now.
    """

    def __init__(self, lexicon: Lexicon | None = None, former: bool = False) -> None:
        self.lexicon = framenet() if lexicon is None else lexicon
        self.former = former
        self.renamed: Counter[str] = Counter()
        self.unmapped: Counter[str] = Counter()

    def __call__(self, document: Document) -> Document:
        """Return the document with current names. Unmapped names stay as they are."""
        frames = tuple(map(self._instance, document.frames))
        return document if frames == document.frames else document.replace(frames=frames)

    def report(self) -> None:
        """Log the names that were changed and those that stay unmapped."""
        if self.renamed:
            _log.info("renamed: %s", _listed(self.renamed))
        if self.unmapped:
            _log.warning(
                "unmapped names, not in %s (add them with --renames): %s",
                self.lexicon.name,
                _listed(self.unmapped),
            )

    def _instance(self, instance: FrameInstance) -> FrameInstance:
        old = instance.frame
        if old is None or is_anaphora(old):
            return instance
        frame = self.lexicon.current_name(old, former=self.former)
        if frame is None and is_unknown(old):
            return instance
        self._count(old, frame)
        if frame is None:
            return instance
        arguments = []
        for argument in instance.arguments:
            role = self.lexicon.current_role(old, argument.role, former=self.former)
            self._count(f"{frame}.{argument.role}", role and f"{frame}.{role}")
            changed = role not in (None, argument.role)
            arguments.append(argument.replace(role=role) if changed else argument)
        if (frame, tuple(arguments)) == (old, instance.arguments):
            return instance
        return instance.replace(frame=frame, arguments=arguments)

    def _count(self, old: str, new: str | None) -> None:
        if new is None:
            self.unmapped[old] += 1
        elif new != old:
            self.renamed[f"{old} -> {new}"] += 1


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.most_common())
