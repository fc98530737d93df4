"""Training a ranker on documents that have clusters."""

from collections.abc import Hashable, Iterable, Sequence
from os import PathLike
from pathlib import Path

from ..errors import FramekitError
from ..files import read_all
from ..model import Item
from ..training import trainer
from .mentions import Mention, documents_in
from .simulation import gold_of
from .topics import topics_of

Labelled = tuple[Sequence[Mention], Sequence[Hashable]]
"""A topic's mentions, and the gold cluster of each."""


def train(
    backend: str,
    corpus: Iterable[Item] | Sequence[str | PathLike[str]],
    folder: str | PathLike[str],
    *,
    splits: Sequence[str] | None = None,
    **settings: object,
) -> None:
    """Train `events` or `cross-encoder` into a folder, which then serves as a backend.

    The corpus is documents, or paths from which the named `splits` are read.
    """
    fit = trainer(f"coref.{backend}")
    given = list(corpus)
    paths = [one for one in given if isinstance(one, str | PathLike)]
    parts: Sequence[str | None] = splits or [None]
    read = (item for split in parts for item in read_all(paths, split=split))
    documents = documents_in([*(one for one in given if isinstance(one, Item)), *read])
    topics = [(mentions, gold_of(mentions, documents)) for mentions in topics_of(documents)]
    if all(len(set(gold)) == len(gold) for _, gold in topics):
        raise FramekitError("training needs gold clusters: no two mentions of a topic share one")
    fit(topics, Path(folder), **settings)
