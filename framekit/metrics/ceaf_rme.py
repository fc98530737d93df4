"""CEAF-RME: role fillers aligned one to one within each role, exactly or with partial credit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from os import PathLike

from ..errors import FramekitError
from ..files import open_input
from ..model import Document, FrameInstance, Model, SourcePair
from .alignment import Score, align
from .result import Evaluation

_Similarity = Callable[[str, str], float]
_Entity = Sequence[str]


class Clusters(Model):
    """The entities of a report and of its source, each as the strings that mention it."""

    report: tuple[tuple[str, ...], ...] = ()
    source: tuple[tuple[str, ...], ...] = ()


ClustersLike = str | PathLike[str] | Mapping[str, Clusters]
"""Clusters by pair id, or a JSON file of them such as FAMuS's `coref_clusters.json`."""


def clusters_of(clusters: ClustersLike) -> Mapping[str, Clusters]:
    """Read clusters if they are given as a file."""
    if isinstance(clusters, Mapping):
        return clusters
    with open_input(clusters) as source:
        return source.json(dict[str, Clusters])


def soft_match(first: str, second: str) -> float:
    """Return 2·LCS/(m+n) over lower-cased whitespace tokens.

    >>> soft_match("On 16 July 2007", "16 july")
    0.6666666666666666
    """
    left, right = first.lower().split(), second.lower().split()
    places: dict[str, int] = {}
    for place, token in enumerate(left):
        places[token] = places.get(token, 0) | 1 << place
    # One row of the usual table as the bits of an integer (Crochemore et al. 2001).
    row = full = (1 << len(left)) - 1
    for token in right:
        matched = row & places.get(token, 0)
        row = (row + matched | row - matched) & full
    return 2 * (len(left) - row.bit_count()) / (len(left) + len(right) or 1)


_VARIANTS: Mapping[str, _Similarity] = {"exact": lambda a, b: float(a == b), "soft": soft_match}


def ceaf_rme(
    gold: Document,
    predicted: Document,
    similarity: _Similarity = _VARIANTS["exact"],
    entities: Iterable[_Entity] = (),
) -> Score:
    """Score one side of a pair. Any mention in a gold filler's entity earns its credit."""
    mentions: dict[str, list[str]] = {}
    for entity in entities:
        for mention in set(entity):
            mentions.setdefault(mention, []).extend(entity)
    total = Score()
    for truth, guess in zip_longest(gold.frames, predicted.frames, fillvalue=FrameInstance()):
        wanted, found = _fillers(truth), _fillers(guess)
        for role in {**wanted, **found}:
            total += align(
                [[text] for text in dict.fromkeys(found.get(role, ()))],
                [mentions.get(text, [text]) for text in wanted.get(role, ())],
                partial(_best_mention, similarity),
            ).score
    return total


def extraction_scores(
    gold: SourcePair, predicted: SourcePair, clusters: Mapping[str, Clusters] | None = None
) -> dict[str, Score]:
    """Score one pair: `report_exact`, `source_soft` and so on, and with clusters `…_coref` too."""
    choices = {"": Clusters()}
    if clusters is not None:
        if gold.id is None or gold.id not in clusters:
            raise FramekitError(f"the coreference clusters have no entry for pair {gold.id!r}")
        choices["_coref"] = clusters[gold.id]
    return {
        f"{side}_{variant}{suffix}": ceaf_rme(
            getattr(gold, side), getattr(predicted, side), similarity, getattr(entities, side)
        )
        for suffix, entities in choices.items()
        for side in ("report", "source")
        for variant, similarity in _VARIANTS.items()
    }


def evaluate_extraction(
    gold: Sequence[SourcePair],
    predicted: Sequence[SourcePair],
    clusters: ClustersLike | None = None,
) -> Evaluation:
    """Micro-average `extraction_scores` over pairs that are lined up."""
    known = None if clusters is None else clusters_of(clusters)
    totals: dict[str, Score] = {}
    for truth, guess in zip(gold, predicted, strict=True):
        for name, score in extraction_scores(truth, guess, known).items():
            totals[name] = totals.get(name, Score()) + score
    return Evaluation(totals, counts={"pairs": len(gold)})


def _fillers(instance: FrameInstance) -> dict[str, list[str]]:
    fillers: dict[str, list[str]] = {}
    for argument in instance.arguments:
        if argument.text:
            fillers.setdefault(argument.role, []).append(argument.text)
    return fillers


def _best_mention(similarity: _Similarity, predicted: _Entity, gold: _Entity) -> float:
    return max(similarity(predicted[0], mention) for mention in gold)
