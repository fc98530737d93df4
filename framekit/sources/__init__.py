"""Events across documents: does a source tell of a report's event, and with which roles?"""

from .events import PairLike, ReportLike, event_roles, events_of
from .extraction import extract, extract_many
from .validation import (
    EventValidation,
    Judgement,
    SourceJudge,
    Validation,
    validate_many,
    validate_pairs,
    validate_source,
)

__all__ = [
    "EventValidation",
    "Judgement",
    "PairLike",
    "ReportLike",
    "SourceJudge",
    "Validation",
    "event_roles",
    "events_of",
    "extract",
    "extract_many",
    "validate_many",
    "validate_pairs",
    "validate_source",
]
