"""Labelled pairs to train a validator on."""

from collections.abc import Iterable
from typing import NamedTuple

from framekit.errors import FramekitError
from framekit.inputs import Corpus
from framekit.model import Document, Event
from framekit.sources.building import build_records, silver_negatives


class Example(NamedTuple):
    """An event, a source, and whether that tells of it."""

    event: Event
    source: Document
    valid: bool


def examples_of(corpora: Iterable[Corpus]) -> list[Example]:
    """Read corpora. A pair with no `valid_source` is valid, as in FAMuS's extraction files.

    If none is invalid, silver negatives are added.
    """
    pairs = [pair for corpus in corpora for pair in build_records(corpus)]
    if all(pair.valid_source is not False for pair in pairs):
        pairs += silver_negatives(pairs)
    found = [
        Example(
            Event(document=pair.report, instance=pair.report.frames[0]),
            pair.source,
            pair.valid_source is not False,
        )
        for pair in pairs
    ]
    if len({example.valid for example in found}) < 2:
        raise FramekitError(
            "training needs both valid and invalid pairs, or two sources of a frame"
        )
    return found
