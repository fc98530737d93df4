"""Judging the pairs of a file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from pydantic import JsonValue

from ..backends import ScorerLike
from ..errors import FormatError
from ..fate import prepare, read_pairs
from ..files import read
from ..model import Document, EntailmentPair
from .judging import entails_many

_VERSION = 1


def pairs_in(
    paths: Sequence[str], rte: str | None = None, id_pattern: str | None = None
) -> Iterator[EntailmentPair]:
    """Yield the pairs of some files. Annotated sentences are paired by an RTE file or by id."""
    if rte is not None or id_pattern is not None:
        yield from prepare(read_pairs(paths, rte, id_pattern=id_pattern))
        return
    for path in paths:
        for item in read(path):
            if not isinstance(item, EntailmentPair):
                raise FormatError(
                    f'{item.id or "an item"} is not a pair with a "text" and a "hypothesis"; '
                    "for an annotated corpus, give --pairs or --id-pattern",
                    path,
                )
            yield item


def judged_rows(
    pairs: Iterable[EntailmentPair],
    backend: ScorerLike[Document, Document] | None = None,
    **options: object,
) -> Iterator[dict[str, JsonValue]]:
    """Yield each verdict as a line of native JSONL, whose `label` is the predicted one."""
    asked, kept = tee(pairs)
    for result, pair in zip(entails_many(asked, backend, **options), kept, strict=True):
        verdict = result.model_dump(mode="json")
        meta = {key: value for key, value in pair.meta.items() if key not in verdict}
        yield {
            "id": pair.id,
            "text": pair.text.text,
            "hypothesis": pair.hypothesis.text,
            **({"task": pair.task} if pair.task else {}),
            "label": result.entailed,
            **verdict,
            **({"meta": meta} if meta else {}),
            "format_version": _VERSION,
        }
