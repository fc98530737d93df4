"""The report baseline: a source's fillers are taken to be the report's."""

import logging
from collections.abc import Sequence

from framekit.backends import as_backend
from framekit.model import Argument, Document, Event, FrameInstance
from framekit.parsing import complete

from .source.grounding import Finder
from .source.query import Query, Survey

_log = logging.getLogger(__name__)


class ReportBaseline:
    """Copies a report's fillers to where the source has them, or at least half their words.

    `extractor` names the backend that fills the roles in the report itself.
    """

    starts = frozenset({"frames", "event"})

    def __init__(self, extractor: str = "spans") -> None:
        self._extractor = extractor

    def annotate(self, documents: Sequence[Document], /) -> Sequence[Document]:
        """Fill each report's roles, and copy each event's roles to its source."""
        reports = [document for document in documents if document.event is None]
        filled = iter(complete(as_backend(self._extractor), reports) if reports else ())
        done, missing = [], 0
        for document in documents:
            if document.event is None:
                done.append(next(filled))
                continue
            copied = _copied(document.event, document.text)
            missing += len(document.event.instance.arguments) - len(copied.arguments)
            done.append(document.replace(frames=[copied]))
        if missing:
            _log.info("%d of the reports' fillers are not in their sources", missing)
        return done


def _copied(event: Event, source: str) -> FrameInstance:
    survey, finder = Survey(Query(event), source), Finder(source)
    near = next((passage.span.start for passage in survey.at(survey.best(1))), 0)
    arguments = [
        Argument(role=argument.role, spans=(span,), score=argument.score)
        for argument in event.instance.arguments
        if (span := finder.find_most(argument.text, near))
    ]
    return FrameInstance(frame=event.instance.frame, arguments=tuple(arguments))
