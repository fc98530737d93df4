"""Accuracy and average precision of entailment decisions, as the RTE challenges report them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from ..errors import FramekitError
from ..model import EntailmentPair
from .alignment import Score
from .result import Evaluation


def evaluate_entailment(
    gold: Sequence[EntailmentPair], predicted: Sequence[EntailmentPair]
) -> Evaluation:
    """Score lined-up pairs. Average precision needs a `score` in each prediction's `meta`."""
    labelled = [pair for pair in zip(gold, predicted, strict=True) if pair[0].label is not None]
    right = defaultdict(list)
    for number, (truth, guess) in enumerate(labelled, 1):
        if guess.label is None:
            raise FramekitError(f"predicted pair {guess.id or number} has no label")
        for name in ("accuracy", *([f"accuracy_{truth.task}"] if truth.task else [])):
            right[name].append(truth.label == guess.label)
    rates = {name: fmean(right[name]) for name in sorted(right)}
    labels = [bool(truth.label) for truth, _ in labelled]
    scores = [s for _, guess in labelled if isinstance(s := guess.meta.get("score"), int | float)]
    if len(scores) == len(labels) and any(labels):
        rates["average_precision"] = average_precision(scores, labels)
    counts = {"pairs": len(labels)}
    if len(labels) < len(gold):
        counts["unlabelled_pairs_left_out"] = len(gold) - len(labels)
    entailed = Score.of_labels([bool(guess.label) for _, guess in labelled], labels)
    return Evaluation({"entailed": entailed}, rates, counts)


def average_precision(scores: Sequence[float], labels: Sequence[bool]) -> float:
    """Average the precision at each positive. Tied scores share a rank, so order cannot help.

    >>> average_precision([0.9, 0.5, 0.5, 0.1], [True, False, True, False])
    0.8333333333333333
    """
    seen, found, total = 0, 0, 0.0
    for _, tied in groupby(sorted(zip(scores, labels, strict=True), reverse=True), lambda p: p[0]):
        hits = [label for _, label in tied]
        seen, found = seen + len(hits), found + sum(hits)
        total += sum(hits) * found / seen
    return total / found if found else 0.0
