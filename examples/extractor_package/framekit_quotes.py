"""A custom extractor as a package. Once it is installed, `--backend quotes` finds it."""

import re
from collections.abc import Sequence

from framekit import Argument, Document, FrameInstance, Span, Trigger


class Quotes:
    """Finds direct speech, as in: "No," said Ada."""

    starts = frozenset({"text"})

    def __init__(self, verbs: str = "said,added,explained") -> None:
        choice = "|".join(map(re.escape, verbs.split(",")))
        self._pattern = re.compile(
            rf'["“](?P<Message>[^"“”]+?),?["”] (?P<verb>{choice}) (?P<Speaker>[A-Z]\w*)'
        )

    def annotate(self, documents: Sequence[Document]) -> list[Document]:
        """Return each document with a Statement for each quotation."""
        return [
            document.replace(frames=[_statement(m) for m in self._pattern.finditer(document.text)])
            for document in documents
        ]


def _statement(match: re.Match[str]) -> FrameInstance:
    def spans(group: str) -> tuple[Span]:
        return (Span(start=match.start(group), end=match.end(group)),)

    return FrameInstance(
        frame="Statement",
        trigger=Trigger(spans=spans("verb")),
        arguments=tuple(Argument(role=role, spans=spans(role)) for role in ("Message", "Speaker")),
    )
